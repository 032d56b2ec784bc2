<#-- Context: LinkSql -->

<#--
  Continues a WHERE clause. It leaves out a row that is older than its `as_of` column and has no time there.
  A row that is still loaded counts as older until something writes it.
-->
<#macro passOver link row>
<#local t = link.owner, time = link.asOf.name>
<#if !t.key?seq_contains(time)>
<#local created = t.createdLoadId.of(row), written = t.isPeriodic?then(created, t.updatedLoadId.of(row))>
<#if t.isVersioned><#local written = "IIF(" + t.isCurrent(row) + ", " + written + ", " + created + ")"></#if>
<#if t.table.isAdopted><#local written = "COALESCE(" + written + ", 0)"></#if>

  AND (${time.of(row)} IS NOT NULL OR ${written} > COALESCE((SELECT AfterLoadId FROM ${etl}.[AddedColumn]
       WHERE TableName = ${t.id} AND ColumnName = ${time.literal}), -1))<#rt>
</#if>
</#macro>
