name: Shop
version: "1.0"
main: shop.Shop
api-version: "1.13"
commands:
  shop:
    description: Opens the shop.
permissions:
  shop.use:
    default: false
