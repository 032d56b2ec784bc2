warehouse: w
dimensions:
  Date: {calendar: {from: 2024-01-01, to: 2024-12-31}, after: Tier}
  Tier: {<<: &d {key: Id, scd: 1, columns: {Id: int}}, source: {table: dw.FactSale}}
  Lost: {<<: *d, source: {table: A}, after: [Sael]}
  Hen: {<<: *d, source: {table: A}, after: Egg}
  Egg: {<<: *d, source: {table: A}, hooks: {before: SELECT 1 FROM dw.DimHen}}
facts:
  Sale: {<<: &f {kind: transaction, grain: Id, deletes: keep, columns: {Id: int}}, source: {table: A}, references: {Tier: Tier}}
  Void: {<<: *f, source: {query: SELECT h.Id FROM H h, where: IsVoid = 0}}
  Total: {<<: *f, source: {table: A}, columns: {Id: int, Net: {type: int, aggregate: sum}}}
