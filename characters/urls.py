from characters.views import (
    accounts,
    bestiary,
    campaigns,
    join,
    people,
    portraits,
    promotion,
    sheets,
)

urlpatterns = [
    pattern
    for module in (accounts, bestiary, campaigns, join, people, portraits, promotion, sheets)
    for pattern in module.urlpatterns
]
