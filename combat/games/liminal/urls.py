from characters.access import Role, table_path
from combat.games.liminal import views

urlpatterns = [
    table_path("fallout/", views.fallout, "fallout", Role.GM),
    table_path("fallout/<int:number>/", views.fallout_entry, "fallout_entry", Role.GM),
    table_path("take-over/", views.take_over, "take_over", Role.PLAYER),
]
