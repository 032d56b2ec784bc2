<#-- Context: Extract -->
<#import "/load/source.ftl" as source>
<#import "/load/differing.ftl" as differing>

<#macro read x>
<#if x.differing??>
<@differing.find x x.differing/>

<@source.land x=x recompiles=true
    filter="@LandsAll = 1 OR EXISTS (SELECT 1 FROM #Differing AS o WHERE ${x.differing.landedKey.same('o', 'v')})">
<@source.from x/>
</@source.land>
<#else>
<@source.landAll x/>
</#if>
</#macro>
