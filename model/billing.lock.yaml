# What the model's sources hold. `starsmith lock` writes this file: commit it with the model.
engine: sqlserver
collation: SQL_Latin1_General_CP1_CI_AS
tables:
  Account:
    source: src.Account
    values:
      - {from: "[AccountId]", type: int}
      - {from: "[Company]", type: nvarchar(80), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Subscription]", type: varchar(10), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [AccountId]
  Invoice:
    source: src.Invoice
    values:
      - {from: "[AccountId]", type: int, nullable: true}
      - {from: "[InvoiceId]", type: int}
      - {from: "[IssuedAt]", type: datetime2, nullable: true}
      - {from: "[Total]", type: money, nullable: true}
    unique:
      - [InvoiceId]
