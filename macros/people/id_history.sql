{#-
    int_identity__id_history has three sorts of entry:

    alias      an alias in use, with its person
    gone       an alias that no source has any more, with the person that its id leads to now
    the rest   a change of that type, from alias_id (the old merged_id) to merged_id

    Gives `rows` to add and the condition for the `outdated` ones, as the macros of storage/updates.sql do.
-#}
{% macro _update_id_history(history, present, settings, made) %}
    {% set erased = identity_resolution._scratch(made, 'erased', identity_resolution._erased_ids(settings)) if settings.has_overrides %}
    {% set stale = identity_resolution._scratch(made, 'stale', identity_resolution._stale_aliases(history, present, erased)) %}
    {% set rows = identity_resolution._scratch(made, 'changes', identity_resolution._new_entries(history, stale, erased)) %}
    {% set outdated %}
        (entry_type in ('alias', 'gone') and alias_id in (select stale.alias_id from {{ stale }} as stale))
        or (entry_type = 'gone' and merged_id in (select stale.alias_id from {{ stale }} as stale where stale.ends_id))
        {%- if erased %}
        or {{ identity_resolution._is_erased_id('alias_id', erased) }}
        or {{ identity_resolution._is_erased_id('merged_id', erased) }}
        {%- endif %}
    {% endset %}
    {% do return({'rows': rows, 'outdated': '(' ~ outdated ~ ')'}) %}
{% endmacro %}


{#- Under a partial --select the aliases may not show an erasure yet. The history waits for them. -#}
{% macro _erased_ids(settings) -%}
    select overrides.alias_id
    from {{ identity_resolution._override_rows(settings) }} as overrides
    left join {{ identity_resolution._ref('identity__user_aliases') }} as aliases on overrides.alias_id = aliases.alias_id
    where overrides.action = 'erase' and overrides.alias_id is not null and aliases.alias_id is null
{%- endmacro %}


{% macro _is_erased_id(id, erased) -%}
    {{ id }} in (select erased.alias_id from {{ erased }} as erased)
{%- endmacro %}


{#- Each alias whose entry is out of date. old_merged_id is null if it was not in use, and new_merged_id if it is not now. -#}
{% macro _stale_aliases(history, present, erased) -%}
    with compared as (
        select
            coalesce(present.alias_id, past.alias_id) as alias_id,
            case when past.entry_type = 'alias' then past.merged_id end as old_merged_id,
            present.merged_id as new_merged_id,
            past.is_identified as was_identified,
            present.is_identified,
            past.is_personal as was_personal,
            present.is_personal,
            coalesce(past.was_shared, false) as was_shared_before,
            coalesce(past.was_shared, false) or coalesce(present.was_shared, false) as was_shared
        from ({{ present }}
        ) as present
        full join (select * from {{ history }} where entry_type in ('alias', 'gone')) as past on present.alias_id = past.alias_id
    )

    select
        *,
        coalesce(alias_id = old_merged_id and alias_id is distinct from new_merged_id, false) as ends_id
    from compared
    where
        (
            old_merged_id is distinct from new_merged_id
            or was_identified <> is_identified
            or was_personal <> is_personal
            or was_shared_before <> was_shared
        )
        {#- An empty load must not retire everybody, but the last person may have been erased. #}
        {%- if not run_query('select 1 as found from ' ~ identity_resolution._ref('identity__user_aliases') ~ ' limit 1') | length %}
        and {{ identity_resolution._is_erased_id('old_merged_id', erased) if erased else 'false' }}
        {%- endif %}
{%- endmacro %}


{#-
    An id ends when its own alias leaves it. Its heir is that alias's new person or, if the alias is gone, the one
    person who got all of its personal aliases. An id that was ever `ambiguous` stood for several people, and has no heir.
-#}
{% macro _new_entries(history, stale, erased) -%}
    {%- set no_count = 'cast(null as ' ~ dbt.type_bigint() ~ ')' -%}
    {%- set no_time = identity_resolution._timestamp(none) -%}
    with moved as (
        select
            *,
            case when was_personal and is_personal then new_merged_id end as claimant_id
        from {{ stale }}
        where old_merged_id is not null and old_merged_id is distinct from new_merged_id
    ),

    ended as (
        select
            old_merged_id,
            case when count(case when ends_id and was_shared then 1 end) = 0 then coalesce(
                max(case when ends_id then new_merged_id end),
                case when min(claimant_id) = max(claimant_id) then min(claimant_id) end
            ) end as heir_id,
            count(case when ends_id then new_merged_id end) > 0 as is_in_use,
            count(new_merged_id) > 0 as has_aliases_left
        from moved
        group by old_merged_id
        having count(case when ends_id then 1 end) > 0
    ),

    changes as (
        select
            case
                when moved.new_merged_id is null then 'retired'
                when moved.new_merged_id is distinct from ended.heir_id then 'split'
                when ended.is_in_use then 'merged'
                else 'renamed'
            end as change_type,
            moved.old_merged_id,
            moved.new_merged_id,
            moved.was_identified
        from moved
        left join ended on moved.old_merged_id = ended.old_merged_id
        where moved.new_merged_id is not null or not ended.has_aliases_left
    ),

    -- Gone aliases are pointed at the heir at once, so that no lookup has to follow a chain.
    gone as (
        select
            leads.alias_id,
            case when ended.old_merged_id is null then leads.merged_id else ended.heir_id end as merged_id,
            leads.was_shared
        from (
            select alias_id, old_merged_id as merged_id, was_shared
            from moved
            where new_merged_id is null
            union all
            select past.alias_id, past.merged_id, past.was_shared
            from {{ history }} as past
            inner join ended on past.merged_id = ended.old_merged_id
            left join {{ stale }} as returned on past.alias_id = returned.alias_id
            where past.entry_type = 'gone' and returned.alias_id is null
        ) as leads
        left join ended on leads.merged_id = ended.old_merged_id
    ),

    entries as (
        select
            'alias' as entry_type, alias_id, new_merged_id as merged_id, is_identified, is_personal, was_shared,
            {{ no_count }} as alias_count, {{ no_time }} as changed_at
        from {{ stale }}
        where new_merged_id is not null
        union all
        select 'gone', alias_id, merged_id, false, false, was_shared, {{ no_count }}, {{ no_time }}
        from gone
        where merged_id is not null or was_shared
        union all
        select change_type, old_merged_id, new_merged_id, was_identified, false, false, count(*), {{ identity_resolution._run_time() }}
        from changes
        group by change_type, old_merged_id, new_merged_id, was_identified
    )

    select
        {{ identity_resolution._history_format() }} as format_version,
        entries.*
    from entries
    {%- if erased %}
    where not {{ identity_resolution._is_erased_id('entries.alias_id', erased) }}
    {%- endif %}
{%- endmacro %}
