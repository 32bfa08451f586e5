from characters.views import accounts, bestiary, campaigns, join, people, sheets

urlpatterns = [
    pattern
    for module in (accounts, bestiary, campaigns, join, people, sheets)
    for pattern in module.urlpatterns
]
