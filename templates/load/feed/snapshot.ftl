<#-- Context: Extract -->
<#--
  A feed has `scan`, which reads rows, and may have `begin` and `finish`, which ask
  the source before and after it, and `advance`, which moves the position by what has landed.
-->
<#import "/load/feed/source.ftl" as source>

<#macro scan x>
<@source.landAll x/>
</#macro>
