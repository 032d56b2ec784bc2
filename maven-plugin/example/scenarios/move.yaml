scenario: A customer who moves keeps the old region in a closed version
steps:
  - model: ../shop.yaml
  - given: Customer
    rows: [{CustomerId: 1, Region: North}]
  - load: 2024-01-01
  - given: Customer
    rows: [{CustomerId: 1, Region: South}]
  - load: 2024-02-01
  - expect: SELECT CustomerId, Region, IsCurrent FROM dw.DimCustomer WHERE CustomerId = 1 ORDER BY ValidFrom
    rows: [[1, North, 0], [1, South, 1]]
