from django.db import models


class Supplier(models.Model):
    name = models.CharField(max_length=80)

    def __str__(self):
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=80, unique=True)
    price = models.PositiveIntegerField()
    status = models.CharField(
        max_length=10, choices={"active": "Active", "retired": "Retired"}, default="active"
    )
    supplier = models.ForeignKey(Supplier, models.CASCADE)

    def __str__(self):
        return self.name
