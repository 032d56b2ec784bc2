warehouse: every_key
schema: star
control_schema: control
dml: separate
target: sqlserver
systems:
  erp: {database: Erp}
  crm: {remote: true}
dimensions:
  Date:
    calendar:
      from: 2024-01-01
      to: 2024-12-31
      fiscal_year_start: 7
      columns:
        Half: {type: tinyint, from: (Quarter + 1) / 2}
  Day:
    calendar: {from: 2024-01-01, to: 2024-01-31}
    fiscal_year_start: April
  Store:
    external: true
    table: old.Store
    key: Code
    scd: 2
    unknown_key: 0
    columns: {Code: char(4)}
  Customer:
    description: Who buys.
    source:
      system: erp
      table: dbo.Customer
      where: IsTest = 0
      row_security: accept
      changes: cdc
      server_time_zone: W. Europe Standard Time
      start_at: "0x0000002A000001F00003"
    key: [Company, Id]
    scd: 2
    deletes: flag
    compare: hash
    bad_rows: quarantine
    adopt: true
    first_load_batch: 5000
    hooks: {before: PRINT 'in', after: PRINT 'out'}
    after: Date
    storage: rowstore
    compression: page
    filegroup: Dimensions
    foreign_keys: true
    indexes:
      ByName: {columns: [Name, Since], include: [PreviousTown, HomeKey]}
    names:
      key: Member
      valid_from: Since
      valid_to: Until
      is_current: IsLatest
      is_deleted: IsGone
      is_inferred: IsGuessed
      row_hash: Digest
      created_load_id: FirstLoad
      updated_load_id: LastLoad
    columns:
      Company: tinyint
      Id: int
      Name:
        type: nvarchar(80)
        from: FullName
        scd: 6
        required: true
        unknown: Nobody
        collation: Latin1_General_100_CS_AS
        description: As on the invoice.
        renamed_from: Title
      Town: {type: nvarchar(40), scd: 3}
      Born: {type: date, scd: 0, unknown: 1900-01-01}
    references:
      Shop:
        dimension: Store
        from: StoreCode
        column: HomeKey
        scd: 1
        missing: fail
        required: true
        description: The usual store.
        renamed_from: Branch
  Price:
    source:
      system: crm
      table: Price
      changes: {watermark: EditedAt, lookback: 2 hours}
      effective: StartsAt
      time_zone: Tokyo Standard Time
      start_at: 2024-01-01 06:00:00
    key: Sku
    scd: 2
    columns:
      Sku: varchar(20)
      Amount: decimal(18,2)
  Clerk:
    source: {table: dbo.Clerk, changes: temporal, lookback: 5 minutes}
    key: Id
    scd: 1
    deletes: keep
    columns: {Id: int, Name: nvarchar(50)}
    references:
      Manager: {dimension: Clerk, from: ManagerId}
facts:
  Line:
    description: What was sold.
    table: star.Lines
    kind: transaction
    source: {table: dbo.Line, changes: {rowversion: Version}, start_at: 2000}
    grain: [Invoice, Position]
    replace_by: Invoice
    compare: columns
    bad_rows: fail
    adopt: true
    first_load_batch: 1000
    hooks: {after: PRINT 'sold'}
    after: [Price, Stock]
    storage: columnstore
    compression: row
    filegroup: Facts
    partition: {scheme: ByDay, column: SoldKey}
    indexes: {ByTime: SoldAt}
    foreign_keys: true
    columns: {Invoice: int, Position: smallint, SoldAt: datetime2(3)}
    references:
      Customer: {from: [Company, CustomerId], as_of: SoldAt}
      Sold: {dimension: Date, from: SoldAt}
  Total:
    kind: revisioned
    source:
      query: SELECT l.Id, h.Region, l.Amount AS Value FROM dbo.Line l JOIN dbo.Head h ON h.Id = l.Head
      changes: change_tracking
      key: {Id: int}
      tracks:
        dbo.Line: {key: Id}
        dbo.Head: {keys: SELECT l.Id FROM dbo.Line AS l WHERE l.Head = changed.Id}
    grain: Region
    deletes: remove
    names: {revision: Edition, is_active: IsLive, revised_at: Written, retired_at: Ended, load_date_key: LoadedKey}
    columns:
      Region: char(2)
      Amount: {type: money, aggregate: sum, from: Value}
      Lines: {type: int, aggregate: count}
  Stock:
    kind: periodic_snapshot
    period: month
    offset: 1
    source: {table: dbo.Stock}
    grain: Sku
    names: {period_date_key: MonthKey}
    columns: {Sku: varchar(20), OnHand: int}
  Balance:
    kind: periodic_snapshot
    period: day
    offset: 6 hours
    source: {table: dbo.Balance}
    grain: Account
    columns: {Account: int, Amount: money}
  Parcel:
    kind: timespan
    source: {table: dbo.Parcel}
    grain: Id
    deletes: keep
    columns: {Id: int, SentOn: date, ArrivedOn: date}
    lags:
      DaysOnRoad: {from: SentOn, to: ArrivedOn}
