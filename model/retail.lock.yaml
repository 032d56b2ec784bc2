# What the model's sources hold. `starsmith lock` writes this file: commit it with the model.
engine: sqlserver
collation: SQL_Latin1_General_CP1_CI_AS
tables:
  Customer:
    source: src.Customer
    values:
      - {from: "[BirthDate]", type: date, nullable: true}
      - {from: "[CustomerId]", type: int}
      - {from: "[FullName]", type: nvarchar(100), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[JoinedOn]", type: date, nullable: true}
      - {from: "[Region]", type: nvarchar(50), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Tier]", type: varchar(10), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [CustomerId]
  Product:
    source: query 4fb92737f64c
    values:
      - {from: "[Category]", type: nvarchar(40), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[ListPrice]", type: money, nullable: true}
      - {from: "[Sku]", type: varchar(20), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Title]", type: nvarchar(200), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
  Sales:
    source: src.Sale
    values:
      - {from: "Quantity * UnitPrice", type: money, nullable: true}
      - {from: "[CustomerId]", type: int, nullable: true}
      - {from: "[LineNumber]", type: tinyint}
      - {from: "[OrderNumber]", type: varchar(20), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Quantity]", type: smallint, nullable: true}
      - {from: "[Sku]", type: varchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[SoldAt]", type: datetime2, nullable: true}
    unique:
      - [LineNumber, OrderNumber]
