"""Usage: django_admin.py PORT. Seeds shop.db in the current folder, and serves Django's admin."""

import sys

import django
from django.conf import settings
from django.core.management import call_command

CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
settings.configure(
    DEBUG=True,
    SECRET_KEY="only-for-tests",
    ROOT_URLCONF="shop.urls",
    STATIC_URL="static/",
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "shop.db"}},
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), "shop"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)


def seed():
    from django.contrib.auth.models import User
    from shop.models import Product, Supplier

    User.objects.create_superuser("clerk", password="open-sesame")
    towns = ["Bergen", "Cork", "Ghent", "Lyon", "Porto", "Turku"]
    suppliers = [Supplier.objects.create(name=f"{town} Works") for town in towns]
    woods = ["Ash", "Birch", "Cedar", "Elm", "Maple", "Oak", "Pine", "Walnut"]
    kinds = ["bench", "chair", "desk", "shelf", "stool"]
    for index, name in enumerate(f"{wood} {kind}" for wood in woods for kind in kinds):
        Product.objects.create(
            name=name,
            price=100 + index * 17 % 40 * 5,
            status="retired" if index % 7 == 3 else "active",
            supplier=suppliers[index % len(suppliers)],
        )


django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)
seed()
call_command("runserver", f"127.0.0.1:{sys.argv[1]}", use_reloader=False)
