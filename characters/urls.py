from characters.views import accounts, bestiary, campaigns, join, people, promotion, sheets

urlpatterns = [
    pattern
    for module in (accounts, bestiary, campaigns, join, people, promotion, sheets)
    for pattern in module.urlpatterns
]
