# What the model's sources hold. `starsmith lock` writes this file: commit it with the model.
engine: sqlserver
collation: SQL_Latin1_General_CP1_CI_AS
tables:
  DailyParcels:
    source: src.Parcel
    values:
      - {from: "1", type: int}
      - {from: "[BookedOn]", type: date, nullable: true}
      - {from: "[DepotCode]", type: char(3), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Kilograms]", type: "decimal(6,1)", nullable: true}
      - {from: "[ModifiedAt]", type: datetime2, nullable: true}
      - {from: "[ParcelId]", type: int}
    unique:
      - [ParcelId]
  Delivery:
    source: src.Parcel
    values:
      - {from: "[BookedOn]", type: date, nullable: true}
      - {from: "[DeliveredOn]", type: date, nullable: true}
      - {from: "[ModifiedAt]", type: datetime2, nullable: true}
      - {from: "[ParcelId]", type: int}
    unique:
      - [ParcelId]
  Depot:
    source: src.DepotHistory
    values:
      - {from: "[DepotCode]", type: char(3), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[EnteredAt]", type: datetime2, nullable: true}
      - {from: "[HubCode]", type: char(3), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Since]", type: date, nullable: true}
      - {from: "[Zone]", type: nvarchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
  FuelIndex:
    source: src.FuelIndex
    values:
      - {from: "[IndexValue]", type: "decimal(6,2)", nullable: true}
      - {from: "[Month]", type: date}
      - {from: "[PublishedAt]", type: datetime2, nullable: true}
    unique:
      - [Month]
  ParcelStatus:
    source: src.Parcel
    values:
      - {from: "[ModifiedAt]", type: datetime2, nullable: true}
      - {from: "[ParcelId]", type: int}
      - {from: "[Status]", type: varchar(12), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [ParcelId]
  Stock:
    source: src.Stock
    values:
      - {from: "[DepotCode]", type: char(3), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Pallets]", type: int, nullable: true}
    unique:
      - [DepotCode]
