<#ftl output_format="HTML">
<#-- Context: Review. Every interpolation is escaped. The search looks in each element of the class "n". -->
<#import "/review/words.ftl" as words>
<#assign m = it.migration!"", isMigration = it.migration??, root = isMigration?then("../../", "")>
<#assign title = isMigration?then("Migration of ", "Review of ") + settings.warehouse>
<#function style t>
<#return t.isFact?then("fact", "dimension") + t.changes?has_content?then(" changed", "")>
</#function>
<#macro diagram d label>
<svg role="group" aria-label="${label}" viewBox="0 0 ${d.width} ${d.height}" width="${d.width}">
<#list d.arrows as arrow>
<path data-ends="${arrow.from.number} ${arrow.to.number}" d="${arrow.path}"/>
</#list>
<#list d.boxes as box>
<a href="#${box.table.anchor}" class="${style(box.table)}" data-box="${box.number}"><title>${box.table.name}</title><rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" rx="6"/><#list box.lines as line><text x="${box.x + box.width / 2}" y="${box.y + 19 + 16 * line?index}">${line}</text></#list><text class="kind" x="${box.x + box.width / 2}" y="${box.y + box.height - 9}">${box.table.kind}</text></a>
</#list>
</svg>
</#macro>
<#-- A long name breaks after a dot, if it must break. -->
<#macro dotted text>
<#list text?split(".") as part>${part}<#sep>.<wbr></#list><#t>
</#macro>
<#macro links tables>
<#list tables as t><a href="#${t.anchor}">${t.id}</a><#sep>, </#list><#t>
</#macro>
<#macro script s>
<#if it.scripts.isEmbedded>
<details class="script" id="${s.anchor}"><summary><span class="n">${s.path}</span> <span class="quiet">${s.purpose}</span></summary><pre class="sql">${s.text}</pre></details>
<#else>
<p class="script" id="${s.anchor}"><a class="n" href="${root}${s.path}">${s.path}</a></p>
</#if>
</#macro>
<!DOCTYPE html>
<!-- ${it.banner}. Change the model, not this file. -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>
<#include "/review/style.css.ftl">
</style>
</head>
<body>
<nav aria-label="Contents">
<input id="search" type="search" placeholder="Find a name" aria-label="Find a table, column or object by name">
<button id="menu" type="button" aria-expanded="false" aria-controls="index">Contents</button>
<p id="found" role="status"></p>
<div id="index">
<#if isMigration><a href="#changes">What changes</a><a href="#apply">How to apply it</a></#if>
<a href="#star">Star</a><a href="#order">Load order</a><#if !isMigration><a href="#deploy">Deploy and run</a></#if><a href="#rights">Rights</a><a href="#locks">Locks</a>
<#list it.tables as t>
<a href="#${t.anchor}" class="${style(t)}">${t.id}</a>
</#list>
<a href="#shared">Shared objects</a>
</div>
</nav>
<main>
<h1>${title}</h1>
<#if isMigration>
<p class="quiet">From the model ${m.fromHash[0..11]} to this one: ${words.summary(it)}</p>

<h2 id="changes">What changes</h2>
<#if m.isRefused>
<p class="refused">This migration is refused, and has no scripts. A step below could lose or misread data.</p>
</#if>
<table>
<thead><tr><th>Table</th><th>Step</th><th>Rating</th><th>Locks and effect</th></tr></thead>
<#list m.steps as step>
<tr<#if step.isRefused> class="refused"</#if>><td class="n">${step.table}</td><td>${step.change?replace("`", "")}</td><td data-head="Rating">${step.rating}</td><td>${step.note?replace("`", "")}</td></tr>
</#list>
<#if !m.isRefused>
<tr><td>all</td><td>Replace the procedures, functions and views</td><td data-head="Rating">metadata only</td><td>No load can run during the upgrade.</td></tr>
</#if>
</table>

<h2 id="apply">How to apply it</h2>
<#if m.isRefused>
<p>It cannot be applied. Change the model as the refused steps say.</p>
<#else>
<p>Give the runner --migrate. Or run upgrade.sql and then each backfill with sqlcmd -b, in this order; a backfill from another server needs the runner. Then run grants.sql again.</p>
<#list m.scripts + it.scripts.entries?filter(s -> s.path != "deploy.sql") as s>
<@script s/>
</#list>
</#if>

<h2 id="star">The star afterwards</h2>
<p>The rest of this page describes the new model. A shaded table is one that changes.</p>
<#else>
<p class="quiet" id="star">${words.summary(it)}</p>
</#if>
<#if it.diagram??>
<@diagram it.diagram "The tables and their references"/>
<ul class="narrow">
<#list it.tables?filter(t -> t.dimensions?has_content) as t>
<li class="${style(t)}"><b><@links [t]/></b> refers to <@links t.dimensions/></li>
</#list>
</ul>
<#else>
<p>The model is too large for one diagram, so each table that refers to others has its own.</p>
</#if>

<h2 id="order">Load order</h2>
<p>If a table fails, those that wait for it are skipped, and the rest load.</p>
<div<#if !it.isSmall> class="long"</#if>><table>
<thead><tr><th>Table</th><th>Kind</th><th>Source</th><th>Waits for</th></tr></thead>
<#list it.steps as step>
<tr><td><#if step.number?has_content>${step.number}.&nbsp;</#if><a href="#${step.table.anchor}">${step.table.name}</a></td><td>${step.table.kind}</td><td data-head="Source"><@dotted step.table.source/></td><td data-head="Waits for">${step.after?join(", ")}</td></tr>
</#list>
</table></div>
<#if !isMigration>

<h2 id="deploy">Deploy and run</h2>
<ol>
<#list words.steps(it) as step>
<li>${step.what}<#if step.how?has_content><pre>${step.how}</pre></#if></li>
</#list>
</ol>
<#list it.scripts.entries as s>
<@script s/>
</#list>
</#if>

<h2 id="rights">Rights</h2>
<table>
<thead><tr><th>Who</th><th>Needs</th><th>Script</th></tr></thead>
<#list it.rights as right>
<#assign isShown = !isMigration || !m.isRefused && right.script != "deploy.sql">
<tr><td>${right.who}</td><td><#list right.needs as need><p>${need}</p></#list></td><td><#if isShown><a href="#s-${right.script}">${right.script}</a><#else>${right.script}</#if></td></tr>
</#list>
</table>

<h2 id="locks">Locks</h2>
<ul>
<#list words.locks() as lock>
<li>${lock}</li>
</#list>
</ul>

<h2>Tables</h2>
<#if !it.scripts.isEmbedded>
<p>The scripts are too large for one page, so their names are links to the files.</p>
</#if>
<#list it.tables as t>
<details id="${t.anchor}" class="table ${style(t)}"<#if isMigration?then(t.changes?has_content, it.isSmall)> open</#if>>
<summary><h3 class="n">${t.name}</h3> <span class="quiet">${t.kind}</span></summary>
<#if t.description?has_content>
<p>${t.description}</p>
</#if>
<#if t.diagram??>
<@diagram t.diagram "The references of " + t.name/>
<p class="narrow">Refers to <@links t.dimensions/></p>
</#if>
<dl>
<#list words.facts(t) as fact>
<dt>${fact.name}</dt><#list fact.lines as line><dd><#if fact.name == "Indexes"><span class="n">${line?keep_before(": ")}</span>: ${line?keep_after(": ")}<#else>${line}</#if></dd></#list>
</#list>
</dl>
<table>
<thead><tr><th>Column</th><th>Type</th><th>On a change</th><th>Comes from</th></tr></thead>
<#list t.columns as c>
<tr><td><span class="n">${c.name}</span><#list c.marks as mark> <span class="mark">${mark}</span></#list><#if c.description?has_content><p class="quiet">${c.description}</p></#if></td><td>${c.type}</td><td>${c.onChange}</td><td data-head="From"<#if c.isRead> class="n"</#if>><@dotted c.origin/></td></tr>
</#list>
</table>
<#list t.code as code>
<h4>${code.title}</h4>
<pre class="sql"><#list code.lines as line>${line}<#sep>
</#list></pre>
</#list>
<#list t.scripts>
<h4>Scripts</h4>
<#items as s>
<@script s/>
</#items>
</#list>
</details>
</#list>

<h2 id="shared">Shared objects</h2>
<p>${words.shared(it)}</p>
<#list it.scripts.shared as group>
<h4>${group.title} (${group.scripts?size})</h4>
<#list group.scripts as s>
<@script s/>
</#list>
</#list>
<p class="sign">Model ${it.modelHash[0..11]}. Approved by: ______________________ Date: ______________</p>
</main>
<script>
<#include "/review/page.js.ftl" parse=false>
</script>
</body>
</html>
