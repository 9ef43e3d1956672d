{#-
    A pre-hook of int_identity__id_history, which takes the erased ids out of it. Those that an erased person once had,
    and that no source has any more, go too.
-#}
{% macro _erase_history() %}
    {% if not (execute and load_relation(this) and identity_resolution._has_erasures()) %}
        {% do return('') %}
    {% endif %}
    {% set settings = identity_resolution._settings() %}
    {% set erased_ids %}
        select distinct alias_id from {{ this }}
        where {{ identity_resolution._key(['alias_id'], settings) }} in (
            select aliases.alias_key from {{ ref('identity_resolution', 'int_identity__aliases') }} as aliases where aliases.is_erased
        )
        union distinct
        select alias_id from {{ this }}
        where {{ identity_resolution._is_in(identity_resolution._stand_in('alias_id'), ref('identity_resolution', 'int_identity__erasures'), 'entry') }}
    {% endset %}
    {% set kept %}
        with erased_ids as ({{ erased_ids }}),

        purged as (
            select alias_id from erased_ids
            union distinct
            select alias_id from {{ this }}
            where entry_type in ('alias', 'gone') and alias_id in (
                select theirs.alias_id from {{ this }} as theirs where {{ identity_resolution._is_in('theirs.merged_id', 'erased_ids', 'alias_id') }}
            )
            group by alias_id
            having not {{ identity_resolution._any("entry_type = 'alias' and ended_at is null") }}
        )

        select
            stored.entry_type, stored.alias_id, case when person.alias_id is null then stored.merged_id end as merged_id,
            stored.is_identified, stored.is_personal, stored.was_shared, stored.alias_count, stored.changed_at, stored.ended_at
        from {{ this }} as stored
        left join purged as own on stored.alias_id = own.alias_id
        left join purged as person on stored.merged_id = person.alias_id
        where own.alias_id is null and (person.alias_id is null or stored.entry_type in ('alias', 'gone'))
    {% endset %}
    {% if run_query('select count(*) from (' ~ erased_ids ~ ') as erased_ids')[0][0] > 0 %}
        {% do identity_resolution._replace_table(this.incorporate(type='table'), kept, role='memory') %}
    {% endif %}
    {% do return('') %}
{% endmacro %}
