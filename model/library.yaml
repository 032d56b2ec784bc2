# Compiles for Babelfish. docs/architecture.md lists what output/library spells differently.
warehouse: library
target: babelfish

systems:
  desk: {database: LendingDesk}

dimensions:
  Title:
    source: {table: src.Title}
    table: Dim Title
    key: [Isbn]
    scd: 2
    compare: hash
    compression: page
    columns:
      Isbn: char(13)
      Name: nvarchar(200)
      Price: "decimal(8,2)"
      Weight: float
      CoverHash: varbinary(32)

facts:
  Loan:
    kind: transaction
    source: {system: desk, table: dbo.Loan, changes: {watermark: ModifiedAt}}
    grain: [LoanId]
    bad_rows: quarantine
    storage: columnstore
    columns:
      LoanId: int
      LentAt: datetime2(0)
      Fine: money
    references:
      Title: {from: Isbn, as_of: LentAt}
