warehouse: shop
dimensions:
  Customer:
    source: {table: src.Customer}
    key: CustomerId
    scd: 2
    columns: {CustomerId: int, Region: nvarchar(50)}
