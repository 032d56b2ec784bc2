scenario: A time with an offset keeps its instant, and a local one takes the offset of its zone
steps:
  - sql: |
      CREATE TABLE src.Band (Id int, Name char(1), Since varchar(40));
      INSERT src.Band VALUES (1, 'a', '20200101'), (1, 'b', '2024-07-01T09:00:00+09:00'), (1, 'c', '2024-07-01 04:00'),
                             (1, 'd', '2024-07-01T03:00:00Z'), (1, 'x', '03/04/2024');
      CREATE TABLE src.Sale (Id int, Zoned datetimeoffset(0), Wall datetime, Written varchar(40));
      INSERT src.Sale VALUES (1, '2024-06-30 18:59:59 -05:00', '2024-07-01 02:00', '2024-06-30T21:30:00-05:00'),
                             (2, '2024-07-01 12:00 +09:00', '2024-01-15 12:00', '2024-07-01 03:59');
  - model:
      warehouse: w
      dimensions:
        Band:
          source: {table: src.Band, effective: Since, time_zone: W. Europe Standard Time}
          key: Id
          scd: 2
          bad_rows: quarantine
          columns: {Id: int, Name: char(1)}
      facts:
        Sale:
          kind: transaction
          source: {table: src.Sale, time_zone: W. Europe Standard Time}
          grain: Id
          deletes: remove
          columns:
            Id: int
            Zoned: datetime2(0)
            Wall: datetimeoffset(0)
            Written: datetime
            Kept: {type: datetimeoffset(0), from: Written}
          references:
            Z: {dimension: Band, from: 1 + 0, as_of: Zoned}
            W: {dimension: Band, from: 1 + 0, as_of: Wall}
            T: {dimension: Band, from: 1 + 0, as_of: Written}
  - load: 2024-08-01
  - load: 2024-08-02
  - expect: SELECT Name, ValidFrom FROM dw.DimBand WHERE Id = 1 ORDER BY ValidFrom
    rows: [[a, 0001-01-01], [b, 2024-07-01 00:00:00], [c, 2024-07-01 02:00:00], [d, 2024-07-01 03:00:00]]
  - expect: |
      SELECT f.Zoned, z.Name, f.Wall, DATEPART(tzoffset, f.Wall), w.Name, f.Written, t.Name, f.Kept, DATEPART(tzoffset, f.Kept)
      FROM dw.FactSale AS f JOIN dw.DimBand AS z ON z.BandKey = f.ZKey
      JOIN dw.DimBand AS w ON w.BandKey = f.WKey JOIN dw.DimBand AS t ON t.BandKey = f.TKey ORDER BY f.Id
    rows:
      - [2024-07-01 01:59:59, a, 2024-07-01 02:00:00 +02:00, 120, b, 2024-07-01 04:30:00, c, 2024-06-30 21:30:00 -05:00, -300]
      - [2024-07-01 05:00:00, d, 2024-01-15 12:00:00 +01:00, 60, a, 2024-07-01 03:59:00, b, 2024-07-01 03:59:00 +02:00, 120]
  - expect: SELECT COUNT(*) FROM etl.Reject WHERE Status = 'open'
    rows: [[1]]
