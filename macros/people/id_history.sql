{#- The ids that an erasure takes out of the history: also those that an erased person once had and no source has any more. -#}
{% macro _purged_ids(stored, since, settings) -%}
    with erased_ids as (
        select distinct alias_id from {{ stored }} as stored
        where
            {{ identity_resolution._key(['alias_id'], settings) }} in (
                select aliases.alias_key from {{ identity_resolution._changes('int_identity__aliases', since) }} as aliases where aliases.is_erased
                union all
                select erasures.alias_key from {{ identity_resolution._changes('int_identity__erasures', since) }} as erasures where erasures.alias_key is not null
            )
            {%- if not since %}
            or {{ identity_resolution._is_in(identity_resolution._stand_in('alias_id'), identity_resolution._rows('int_identity__erasures'), 'entry') }}
            {%- endif %}
    )

    select alias_id from erased_ids
    union distinct
    select alias_id from {{ stored }} as stored
    where entry_type in ('alias', 'gone') and alias_id in (
        select theirs.alias_id from {{ stored }} as theirs where {{ identity_resolution._is_in('theirs.merged_id', 'erased_ids', 'alias_id') }}
    )
    group by alias_id
    having not {{ identity_resolution._any("entry_type = 'alias' and ended_at is null") }}
{%- endmacro %}


{#- The stored entries, with `is_purged` on those that an erasure takes out and `is_touched` on all that it changes. -#}
{% macro _history_less_erased(previous, since, settings) -%}
    {%- set stored = '(select * from ' ~ previous ~ ' as previous where not _is_gone)' -%}
    {%- set purged_ids = identity_resolution._step(
        identity_resolution._purged_ids(stored, since, settings)
    ) if identity_resolution._has_rows('int_identity__erasures') -%}
    (
        select
            stored.entry_type,
            stored.alias_id,
            {{ 'case when person.alias_id is null then stored.merged_id end' if purged_ids else 'stored.merged_id' }} as merged_id,
            stored.is_identified,
            stored.is_personal,
            stored.was_shared,
            stored.alias_count,
            stored.changed_at,
            stored.ended_at,
            {%- if purged_ids %}
            own.alias_id is not null or (person.alias_id is not null and stored.entry_type not in ('alias', 'gone')) as is_purged,
            own.alias_id is not null or person.alias_id is not null as is_touched
        from {{ stored }} as stored
        left join ({{ purged_ids }}) as own on stored.alias_id = own.alias_id
        left join ({{ purged_ids }}) as person on stored.merged_id = person.alias_id
            {%- else %}
            false as is_purged,
            false as is_touched
        from {{ stored }} as stored
            {%- endif %}
    )
{%- endmacro %}


{#-
    CTEs that give `ended` and `changes` from the aliases whose entry is out of date.

    An id ends when its own alias leaves it. Its heir is that alias's new person or, if the alias is gone, the one
    person who got all of its personal aliases. An id that was ever `ambiguous` stood for several people, and has no heir.
-#}
{% macro _id_changes(stale) -%}
    moved as (
        select
            *,
            alias_id = old_merged_id as ends_id,
            case when stays_personal then new_merged_id end as claimant_id
        from {{ stale }}
        where old_merged_id <> coalesce(new_merged_id, '')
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
                when moved.new_merged_id <> coalesce(ended.heir_id, '') then 'split'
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
{%- endmacro %}
