warehouse: every_key
schema: star
control_schema: control
dml: separate
target: sqlserver
systems:
  erp: {database: Erp}
  crm: {remote: true}
  hr: {database: Staff}
environments:
  prod: {hr: StaffLive}
keep_undo: 3 days
end_of_time: 9999-12-31 23:59:59
names: {durable_key: <Name>Identity}
staging:
  Payroll:
    description: Who is paid.
    source: {system: hr, table: dbo.Payroll, changes: {watermark: PaidAt}}
    table: Payroll
    key: [Run, Id]
    replace_by: Run
    deletes: remove
    compare: hash
    bad_rows: quarantine
    first_load_batch: 100
    hooks: {after: PRINT 'paid'}
    checks: {few: {max_changed: 500, severity: warn}}
    after: Day
    storage: rowstore
    compression: row
    filegroup: Staged
    indexes: {ById: Id}
    names: {row_hash: Digest}
    columns: {Run: int, Id: int}
  Roster: {kind: transaction, source: {table: dbo.Roster, changes: {sequence: Id}}, grain: Id, columns: {Id: int}}
dimensions:
  Date:
    calendar:
      from: 2024-01-01
      to: 2024-12-31
      fiscal_year_start: 7
      columns:
        Half: {type: tinyint, from: (Quarter + 1) / 2}
  Day:
    calendar: {from: 2024-01-01, to: 2024-01-31, key: date, date_column: FullDate, standard_columns: false}
    fiscal_year_start: April
  Time: {clock: minute}
  Flags: {junk: true, columns: {IsGift: bit, Channel: varchar(5)}}
  Depot:
    source: {table: dbo.Depot}
    key: Id
    scd: 2
    durable_key: true
    surrogate: {type: bigint, sequence: DepotKeys}
    types: {is_deleted: tinyint, is_inferred: tinyint, created_load_id: int, updated_load_id: int}
    without: is_current
    columns: {Id: int, Code: char(4), Place: geography, Plan: xml}
    references:
      Hub: {dimension: Depot, from: HubId, cascade: true}
  Van:
    source: {table: dbo.Van}
    key: Id
    scd: 2
    types: {is_current: tinyint}
    checks: {numbered: {never: Id < 0}, alive: {query: SELECT 1 AS One WHERE 1 = 0}}
    columns: {Id: int, Driver: {type: nvarchar(40), personal: true}}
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
    columns: {Invoice: int, Position: smallint, SoldAt: datetime2(3), Batch: {type: int, adopted_from: Invoice / 100}}
    references:
      Flags: Flags
      Time: {from: SoldAt}
      Depot: {by: Code, as_of: {from: PackedAt}, nullable: true}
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
    surrogate: bigint
    types: {revision: smallint, is_active: tinyint}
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
    checks: {totals: {reconcile: Amount}}
    columns: {Account: int, Amount: money}
  Parcel:
    kind: timespan
    source: {table: dbo.Parcel}
    grain: [Id, Van]
    without: is_current
    references: {Van: {from: VanId}}
    deletes: keep
    columns: {Id: int, SentOn: date, ArrivedOn: date}
    lags:
      DaysOnRoad: {from: SentOn, to: ArrivedOn}
