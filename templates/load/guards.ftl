<#-- What must hold of a source before it is read. Context: Extract -->

<#macro source x>
</#macro>
