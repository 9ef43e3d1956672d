{#-
    Each alias with the root of its person, and all else that decides its row in identity__user_aliases.
    Without `values` it is integers and times alone, which is enough to tell whether that row has changed.
-#}
{% macro _clustered_aliases(settings, values=true) -%}
    {%- set links = identity_resolution._standing_links(settings.has_merges) -%}
    {%- set keys = 'alias_key, strength, alias' if values else 'alias_key' -%}
    with aliases as (
        select
            {{ keys }},
            {%- if settings.has_overrides %}
            max(case when status = 'erased' then 1 else 0 end) as erased,
            {%- endif %}
            min(first_seen_at) as first_seen_at,
            max(last_seen_at) as last_seen_at,
            count(*) as set_count
        from {{ identity_resolution._members(settings, usable_only=true) }} as members
        where true {{ identity_resolution._wanted_marker() }}
        group by {{ keys }}
    ),

    account_links as (
        select key_b as alias_key, node_a from {{ links }} as links
        where strength_a = 0
        {%- if settings.has_merges %}
        union all
        select key_a as alias_key, node_a from {{ links }} as links
        where strength_b = 0
        {%- endif %}
    ),

    account_counts as (
        select
            alias_key,
            {{ 'count(distinct node_a)' if settings.has_merges else 'count(*)' }} as account_count
        from account_links
        where true {{ identity_resolution._wanted_marker() }}
        group by alias_key
    ),

    shared as (
        select distinct alias_key from {{ identity_resolution._ref('int_identity__sightings') }}
    )

    select
        aliases.*,
        coalesce(walks.root_key, aliases.alias_key) as person_key,
        shared.alias_key is not null as is_shared,
        coalesce(account_counts.account_count, 0) as account_count
    from aliases
    left join {{ identity_resolution._ref('int_identity__walks') }} as walks on aliases.alias_key = walks.alias_key
    left join shared on aliases.alias_key = shared.alias_key
    left join account_counts on aliases.alias_key = account_counts.alias_key
    where {{ identity_resolution._is_not_too_common('aliases.alias_key') }}
{%- endmacro %}
