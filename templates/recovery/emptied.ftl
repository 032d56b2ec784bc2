<#-- What follows when a table has lost its rows behind the loads' back. -->

<#function pointsAt link>
<#local f = link.owner>
<#return "EXISTS (SELECT 1 FROM " + f.name + " WHERE " + link.dimension.isKnown(link.column + "")
    + f.table.isAdopted?then(" AND " + f.updatedLoadId + " IS NOT NULL", "") + ")">
</#function>

<#function isEmpty d>
<#return "NOT EXISTS (SELECT 1 FROM " + d.name + " AS d WHERE " + d.isNotUnknown("d") + ")">
</#function>

<#-- The journal has only the rows that loads changed, so an undo of an earlier run would bring back a part. -->
<#macro endUndo>
DELETE FROM ${etl}.[UndoState] WHERE RunId < (SELECT MAX(RunId) FROM ${etl}.[Run]);   -- no undo goes past this
</#macro>
