# Libraries in lib/

Each is the unchanged jar from Maven Central, where its source is too. The licences are those that its
pom declares. A jar's own licence and notice files, where it has them, are inside it.
<#if dependencyMap?filter(entry -> entry.getKey().artifactId == "picocli")?has_content>
The others are in [licenses/](licenses/README.md), with those of the PostgreSQL build and the native libraries that some jars hold.
<#else>
The Apache-2.0 text, which some only name, is [LICENSE](LICENSE).
</#if>

| Jar | Version | Project | Licences |
|---|---|---|---|
<#list dependencyMap as entry>
<#assign library = entry.getKey()>
| `${library.artifactId}` | ${library.version} | ${link(library.name!library.artifactId, library.url!"")} | <#list library.licenses as licence>${link(licence.name, licence.url!"")}<#sep>; </#list> |
</#list>
<#function link text url>
<#local words = text?trim?replace("\\s+", " ", "r")>
<#local address = url?contains("://")?then(url?trim, "https://" + url?trim)>
<#return url?has_content?then("[${words}](${address})", words)>
</#function>
