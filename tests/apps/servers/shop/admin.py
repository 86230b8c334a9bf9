from django.contrib import admin

from .models import Product, Supplier


@admin.register(Supplier)
class SupplierAdmin(admin.ModelAdmin):
    search_fields = ("name",)
    ordering = ("name",)


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ("name", "price", "status", "supplier")
    list_filter = ("status",)
    list_per_page = 15
    search_fields = ("name",)
    ordering = ("name",)
    autocomplete_fields = ("supplier",)
