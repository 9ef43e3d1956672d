{#-
    All that is known of one alias, as plain data: its `subject`, and the aliases, links, windows and rejected
    values of its person, each as {rows, total} and cut to `limit` rows. Links are cut outcome by outcome.
-#}
{% macro _explanation(alias, limit, tenant) %}
    {% set settings = identity_resolution._settings() %}
    {% set subject = identity_resolution._subject('alias', alias, settings, tenant) %}
    {% set nothing = {'rows': [], 'total': 0} %}
    {% set found = {'subject': subject, 'aliases': nothing, 'links': nothing, 'windows': nothing, 'rejected': nothing} %}
    {% if subject.state in ['known', 'rejected'] %}
        {% do found.update(links=identity_resolution._fetch_first(
            identity_resolution._links_with_holders(subject, settings),
            "case when '" ~ subject.alias_id ~ "' in (alias_id, other_alias_id) then 0 else 1 end, " ~ identity_resolution._link_order(settings), limit, group='outcome',
        )) %}
    {% endif %}
    {% if subject.state == 'known' %}
        {% do found.update(
            aliases=identity_resolution._person_aliases(subject, limit, settings),
            windows=identity_resolution._person_windows(subject, limit, settings),
            rejected=identity_resolution._person_rejections(subject, limit, settings),
        ) %}
    {% endif %}
    {% do return(found) %}
{% endmacro %}


{#- Each link with the person that its cause_alias_id or, with none, its weaker end is listed under, unless it gives them their id. -#}
{% macro _links_with_holders(subject, settings) -%}
    select
        links.*,
        held.merged_id as holder_id,
        {{ identity_resolution._type_name('held.canonical_strength', settings) }} as holder_alias_type,
        held.canonical_alias as holder_alias
    from {{ identity_resolution._links_of(subject) }} as links
    left join {{ ref('identity_resolution', 'int_identity__aliases').render() }} as held
        on coalesce(links.cause_alias_id, links.other_alias_id) = held.alias_id and held.merged_id <> held.alias_id and held.rejection is null
{%- endmacro %}


{% macro _person_aliases(subject, limit, settings) %}
    {% do return(identity_resolution._fetch_first(
        'select * from ' ~ identity_resolution._built('identity__user_aliases') ~ " where merged_id = '" ~ subject.merged_id ~ "'",
        identity_resolution._type_strength('alias_type', settings) ~ ', first_seen_at nulls last, alias', limit,
    )) %}
{% endmacro %}


{#- Where there are too many, those of the alias asked about are kept, then the newest, but strangers at a kiosk last. -#}
{% macro _person_windows(subject, limit, settings) %}
    {% set windows = ref('identity_resolution', 'int_identity__windows').render() %}
    {% set aliases = ref('identity_resolution', 'int_identity__aliases').render() %}
    {% set query %}
        select
            aliases.alias_id, {{ identity_resolution._type_name('aliases.strength', settings) }} as alias_type, aliases.alias,
            windows.merged_id, {{ identity_resolution._type_name('people.canonical_strength', settings) }} as canonical_alias_type, windows.canonical_alias,
            windows.from_timestamp, windows.to_timestamp, windows.is_public,
            case
                when aliases.node_key = {{ subject.node }} then 0
                when windows.merged_id = '{{ subject.merged_id }}' or not windows.is_public then 1
                else 2
            end as remoteness
        from {{ windows }} as windows
        inner join {{ aliases }} as aliases on windows.node_key = aliases.node_key and aliases.is_main
        inner join {{ aliases }} as people on windows.merged_id = people.alias_id
        where
            windows.node_key in (
                select held.node_key from {{ windows }} as held where held.merged_id = '{{ subject.merged_id }}'
                union all
                select own.node_key from {{ identity_resolution._keys_of(subject) }} as own
            )
    {% endset %}
    {% set found = identity_resolution._fetch_first(query, 'remoteness, from_timestamp desc, alias_id', limit) %}
    {% do return(dict(found, rows=found.rows | sort(attribute='alias_type,alias,from_timestamp', case_sensitive=true))) %}
{% endmacro %}


{#- Placeholders and blocked or malformed values give no link, so they are found by the rows that they were on. -#}
{% macro _person_rejections(subject, limit, settings) %}
    {% set members = ref('identity_resolution', 'int_identity__members').render() %}
    {% set query %}
        select
            {{ identity_resolution._type_name('strength', settings) }} as alias_type,
            alias,
            max(status) as reason,
            sum(row_count) as row_count
        from {{ members }} as members
        where
            {{ identity_resolution._is_rejected() }} and erased_by is null
            and set_key in (select beside.set_key from {{ members }} as beside where beside.node_key in {{ identity_resolution._keys_of(subject) }})
        group by strength, alias
    {% endset %}
    {% do return(identity_resolution._fetch_first(query, 'row_count desc, alias_type, alias', limit)) %}
{% endmacro %}
