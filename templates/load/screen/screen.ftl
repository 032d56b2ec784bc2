<#-- What is checked and dropped before any row is applied. Context: Screen -->
<#import "/load/screen/rejects.ftl" as rejects>
<#import "/load/screen/captured.ftl" as captured>
<#import "/load/screen/known-states.ftl" as knownStates>
<#import "/load/screen/duplicates.ftl" as duplicates>
<#import "/load/screen/problems.ftl" as problems>
<#import "/load/screen/deletes.ftl" as deletes>

<#macro screen s>
<#if s.isCaptured>
<@captured.settleCaptured s/>

</#if>
<#if s.hasRejects>
<@rejects.review s/>

</#if>
<#if s.isCaptured>
<@captured.skipCopied s/>

</#if>
<#if s.knownStates??>
<@knownStates.drop s s.knownStates/>

</#if>
<#if s.mayMergeKeys>
<@duplicates.mergedKeys s/>

</#if>
<#if s.looksForDuplicates>
<@duplicates.duplicates s/>

</#if>
<#if s.checksKeyApart || s.mayShareKey && s.isOrdered>
<@duplicates.sharedKeys s/>

</#if>
<#if s.readsRetracted>
-- A rebuild takes only the rows that the source holds now.
IF @Rebuild = 1
<@indent><@captured.keepLast s/></@indent>

</#if>
<@problems.missingMembers s/>
<#if s.hasProblems><@problems.badRows s/></#if>
<#if s.guardsDeletes && !s.landsDifferences>

<@deletes.guardDeletes s/>
</#if>
<#if s.target.isPeriodic>

<@deletes.guardPeriod s s.target/>
</#if>
<#if s.notesGone>

<@deletes.noteGone s/>
</#if>
<#if s.dropsBadRows>

<#if s.hasIdentity>
-- What a bad row stands for is left as it was.
DELETE FROM #Landed WHERE _Problem IS NOT NULL;
<#else>
-- A group with a bad row is left as it was.
DELETE n FROM #Landed AS n
WHERE n._Problem IS NULL AND EXISTS (SELECT 1 FROM #Landed AS b WHERE b._Problem IS NOT NULL AND ${s.key.same("b", "n")});
DELETE FROM #Landed WHERE _Problem IS NOT NULL;
</#if>
</#if>
<#if s.mayContradict && s.keepsDeleted>

-- This table keeps what the source deletes.
DELETE FROM #Landed WHERE _Operation = 'D';
</#if>
<#if s.keepsLastOnly>

-- Only the last change of each row counts.
<@captured.keepLast s/>
</#if>
</#macro>
