warehouse: w
target: babelfish
dimensions:
  A: {source: {table: A, changes: cdc}, key: Id, scd: 1, columns: {Id: int}}
  B: {source: {table: B, changes: {rowversion: V}}, key: Id, scd: 1, columns: {Id: int}}
