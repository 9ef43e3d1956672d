{#- Whether anybody is erased. If not, no model has the SQL for it. -#}
{% macro _has_erasures() %}
    {% set erasures = ref('identity_resolution', 'int_identity__erasures') %}
    {% set known = identity_resolution._memo('erasures') if execute and load_relation(erasures) else {'answer': false} %}
    {% do known.update({'answer': run_query('select count(*) from ' ~ erasures.render())[0][0] > 0}) if 'answer' not in known %}
    {% do return(known.answer) %}
{% endmacro %}


{#- What takes the place of an erased alias's value. -#}
{% macro _stand_in(alias_id) -%}
    ('erased:' || {{ identity_resolution._md5("'erased:' || " ~ alias_id) }})
{%- endmacro %}


{#- The stand-in that a value had before it was hashed. -#}
{% macro _clear_stand_in(value) -%}
    {{ identity_resolution._stand_in(identity_resolution._alias_id('alias_type', value)) }}
{%- endmacro %}


{#-
    Rows of int_identity__day_values, in those of its `columns`, with no text left of an erased value: one that has `erased_by` and a
    `stand_in`. A malformed or unused value on the same row is likely the person's too.
-#}
{% macro _without_erased_text(rows, columns) -%}
    {%- set if_not_erased = 'case when blanked_by is null then %s end' -%}
    {%- set blanked = {
        identity_resolution._raw_column(): if_not_erased | format(identity_resolution._raw_column()),
        'alias': 'case when blanked_by is null then alias else stand_in end',
        'spelling': if_not_erased | format('spelling'),
        'respelled_id': if_not_erased | format('respelled_id'),
        'visitor_id': if_not_erased | format('visitor_id'),
        'visitor_since': if_not_erased | format('visitor_since'),
        'is_lone': 'is_lone and blanked_by is null',
        'erased_by': 'blanked_by',
    } -%}
    select
        {%- for name in columns %}
        {{ blanked[name] ~ ' as ' if name in blanked }}{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (
        select
            *,
            coalesce(erased_by, case when status in ('unused', 'malformed') then min(erased_by) over (partition by set_key) end) as blanked_by
        from {{ rows }}
    ) as blanked
{%- endmacro %}


{% macro _value_columns() %}
    {% do return([
        'source_name', 'load_day', 'event_date', 'set_key', 'set_check', 'can_link', 'given_type', 'slot_role', 'is_echo', 'is_first', 'is_only',
        identity_resolution._raw_column(), 'region', 'strength', 'alias', 'spelling', 'respelled_id', 'status', 'is_usable', 'respelled_key', 'node_key', 'erased_by', 'stand_in',
        'is_lone', 'visitor_id', 'visitor_since', 'row_count', 'first_seen_at', 'last_seen_at', 'unsettled_day', 'day_key', 'listed_at', 'fingerprint',
    ]) %}
{% endmacro %}


{#-
    A post-hook of int_identity__day_values. The model erases what it reads; this replaces the other days that hold an
    erased value, from their own rows. The tables that the settings no longer use may hold it too, or hold it unhashed.
-#}
{% macro _erase_stored_values() %}
    {% if not execute or identity_resolution._is_trial() %}
        {% do return('') %}
    {% endif %}
    {% set settings = identity_resolution._settings() %}
    {% set erasures = ref('identity_resolution', 'int_identity__erasures') %}
    {% set erased_nodes %}
    (
        select node_key, min(entry) as entry
        from (
            select alias_key as node_key, entry from {{ erasures }} where alias_key is not null
            union all
            select node_key, erased_by from {{ this }} where stand_in is not null and {{ identity_resolution._is_in('erased_by', erasures, 'entry') }}
        ) as causes
        group by node_key
    )
    {% endset %}
    {% set days = identity_resolution._days_by_source(run_query(
        'select distinct source_name, load_day from %s where erased_by is null and %s' | format(this, identity_resolution._is_in('node_key', erased_nodes))
    )) if identity_resolution._has_erasures() else {} %}

    {% if days %}
        {% set is_due = identity_resolution._is_load_day_in(days) %}
        {% set node_id = 'coalesce(respelled_id, ' ~ identity_resolution._alias_id(identity_resolution._type_name('strength', settings), 'alias') ~ ')' %}
        {% set rows %}
        (
            select
                {%- for name in identity_resolution._value_columns() if name not in ['erased_by', 'stand_in'] %}
                stored.{{ name }},
                {%- endfor %}
                coalesce(stored.erased_by, erased.entry) as erased_by,
                case when stored.erased_by is null and erased.entry is not null then {{ identity_resolution._stand_in(node_id) }} else stored.stand_in end as stand_in
            from (select * from {{ this }} where {{ is_due }}) as stored
            left join {{ erased_nodes }} as erased on stored.node_key = erased.node_key
        ) as marked
        {% endset %}
        {% do identity_resolution._replace_days(
            this.incorporate(type='table'), identity_resolution._without_erased_text(rows, identity_resolution._value_columns()), {'replaced': is_due, 'keys': ['source_name', 'load_day']}
        ) %}
    {% endif %}
    {% if days or (settings.hashed_types and not identity_resolution._plan().replaced) or (identity_resolution._has_erasures() and run_query(
        'select count(*) from ' ~ erasures ~ ' where erased_at = ' ~ identity_resolution._run_time()
    )[0][0] > 0) %}
        {% do identity_resolution._drop_unused_tables() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}
