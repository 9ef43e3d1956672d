{#-
    The migration from stored format 1. Until a table has been written in the present format, these give its
    previous rows from the old tables. Those are dropped once nothing needs them.
-#}

{#- The columns of an old table, or none if it is not there or lacks a telling column. -#}
{% macro _format_1_table(name, column) %}
    {% set relation = identity_resolution._beside(name) %}
    {% set columns = identity_resolution._lowered_columns(relation) if relation else {} %}
    {% do return({'relation': relation, 'columns': columns} if column in columns else none) %}
{% endmacro %}


{#- For int_identity__facts. A source without events kept a row for each sighting, and for other sets only their tally. -#}
{% macro _format_1_facts() %}
    {% set sets = identity_resolution._format_1_table('int_identity__sets', 'settled_count') %}
    {% if not sets %}
        {% do return(none) %}
    {% endif %}
    {% set events = identity_resolution._format_1_table('identity__events_stitched', '_answer_key') %}
    {% set times = identity_resolution._format_1_table('int_identity__set_times', 'seen_at') %}
    {% set columns, values = {}, [] %}
    {% for name in (['event_id', 'session_id'] + identity_resolution._settings().event_columns if events else []) if name in events.columns %}
        {% set stored_name = name if name in ['event_id', 'session_id'] else 'column_' ~ name %}
        {% do columns.update({stored_name: events.columns[name]}) %}
        {% do values.append(adapter.quote(events.columns[name].name) ~ ' as ' ~ stored_name) %}
    {% endfor %}
    {% set nulls = ', null' * values | length if events else ', ' ~ identity_resolution._null_text() ~ ' as event_id' %}
    {% set has_no_events = 'source_name not in (select distinct events.source_name from ' ~ events.relation ~ ' as events)' if events else 'true' %}
    {% set rows %}
        {%- if events %}
        select source_name, _set_key as set_key, _loaded_at, event_timestamp as seen_at, {{ values | join(', ') }} from {{ events.relation }}
        union all
        {%- endif %}
        {%- if times %}
        select source_name, set_key, _loaded_at, seen_at {{- nulls }} from {{ times.relation }} where {{ has_no_events }}
        union all
        {%- endif %}
        {%- for time in ['first_seen_at', 'last_seen_at'] %}
        select source_name, set_key, _loaded_at, {{ time }} as seen_at {{- nulls }} from {{ sets.relation }} as sets
        where {{ has_no_events }} {{- ' and first_seen_at < last_seen_at' if loop.last }}
            {{- ' and ' ~ identity_resolution._is_not_in('sets.set_key', times.relation, 'set_key') if times }}
        {{ 'union all' if loop.first }}
        {%- endfor %}
    {% endset %}
    {% do return({'rows': identity_resolution._format_1_loads(rows), 'columns': columns}) %}
{% endmacro %}


{#- For int_identity__details. The old columns are numbered in the order of those that follow last_seen_at in identity__persons. -#}
{% macro _format_1_details() %}
    {% set tallies = identity_resolution._format_1_table('int_identity__trait_values', 'settled_count') %}
    {% set persons = identity_resolution._format_1_table('identity__persons', '_person_key') %}
    {% if not tallies or not persons %}
        {% do return(none) %}
    {% endif %}
    {% set names = persons.columns | list %}
    {% set columns, values = {}, [] %}
    {% for name in names[names.index('last_seen_at') + 1:-1] %}
        {% do columns.update({'trait_' ~ name: tallies.columns['trait_' ~ loop.index]}) %}
        {% do values.append('trait_' ~ loop.index ~ ' as trait_' ~ name) %}
    {% endfor %}
    {% set rows %}
        {%- for time in ['first_seen_at', 'last_seen_at'] %}
        select {{ (['source_name', 'set_key', '_loaded_at', time ~ ' as seen_at'] + values) | join(', ') }} from {{ tallies.relation }}
        {{ 'union all' if loop.first else 'where first_seen_at < last_seen_at' }}
        {%- endfor %}
    {% endset %}
    {% do return({'rows': identity_resolution._format_1_loads(rows), 'columns': columns}) %}
{% endmacro %}


{% macro _format_1_loads(rows) -%}
    (
        select
            *,
            {{ identity_resolution._known_time('_loaded_at') }} as loaded_at,
            {{ identity_resolution._load_day(identity_resolution._known_time('_loaded_at')) }} as load_day,
            false as is_expired,
            false as _is_gone
        from ({{ rows }}) as old_rows
    )
{%- endmacro %}


{#- For int_identity__load_days. A source without events may have had more rows than this counts. -#}
{% macro _format_1_load_days(settings) %}
    {% set facts = identity_resolution._format_1_facts() %}
    {% set query -%}
    (
        select
            source_name,
            load_day,
            count(*) as row_count,
            0 as expired_count,
            min(loaded_at) as first_loaded_at,
            max(loaded_at) as last_loaded_at,
            false as _is_gone
        from {{ facts.rows if facts }} as facts
        where loaded_at is not null
        group by source_name, load_day
    )
    {%- endset %}
    {% do return(query if facts else none) %}
{% endmacro %}


{#- For int_identity__members. The old sets hold cleaned values, and each type as its place in the order of that time. -#}
{% macro _format_1_members(settings) %}
    {% set sets = identity_resolution._format_1_table('int_identity__sets', 'settled_count') %}
    {% set aliases = identity_resolution._format_1_table('identity__user_aliases', '_alias_key') %}
    {% if not sets %}
        {% do return(none) %}
    {% endif %}
    {% set values %}
        {%- for name in sets.columns if modules.re.fullmatch('alias_[0-9]+', name) %}
        {%- set slot = name[6:] %}
        select
            set_key, source_name, can_link, {{ slot }} as slot, strength_{{ slot }} as strength, nullif(alias_{{ slot }}, '') as alias,
            alias_key_{{ slot }} as alias_key, coalesce(status_{{ slot }} = 'erased', false) as is_erased
        from {{ sets.relation }}
        {{ 'where alias_' ~ slot ~ ' is not null' if slot != '1' }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% set query -%}
    (
        select
            set_key,
            set_key as set_check,
            source_name,
            can_link,
            case
                {%- for strength, name in (run_query(
                    'select distinct strength, alias_type from (' ~ values ~ ') as old_values inner join ' ~ aliases.relation
                    ~ ' as aliases on old_values.alias_key = aliases._alias_key'
                ) if aliases else []) %}
                when strength = {{ strength }} then {{ identity_resolution._literal(name) }}
                {%- endfor %}
                {%- for source in settings.sources %}
                {%- for slot in source.slots | sort(attribute='type.strength') %}
                when source_name = {{ identity_resolution._literal(source.name) }} and slot = {{ loop.index }} then '{{ slot.given }}'
                {%- endfor %}
                {%- endfor %}
            end as given_type,
            {{ identity_resolution._null_text() }} as slot_role,
            false as is_echo,
            {{ identity_resolution._null_text() }} as {{ identity_resolution._raw_column() }},
            {{ identity_resolution._null_text() }} as region,
            case when is_erased then alias end as erased_by,
            alias,
            {{ identity_resolution._null_text() }} as status,
            alias_key is not null as is_usable,
            alias_key,
            alias_key as node_key,
            false as _is_gone
        from ({{ values }}) as old_values
    )
    {%- endset %}
    {% do return(query) %}
{% endmacro %}


{#- For int_identity__erasures. -#}
{% macro _format_1_erasures() %}
    {% set listed = identity_resolution._format_1_table('int_identity__listed_values', 'entry') %}
    {% do return(
        "(select entry, " ~ identity_resolution._run_time() ~ " as erased_at, false as _is_gone from " ~ listed.relation ~ " where action = 'erase')" if listed else none
    ) %}
{% endmacro %}


{#- For int_identity__id_history, in which only changes had a time. The other entries are dated just before this run. -#}
{% macro _format_1_history() %}
    {% set history = identity_resolution._format_1_table(this.identifier, 'format_version') if execute %}
    {% set query -%}
    (
        select
            entry_type, alias_id, merged_id, is_identified, is_personal, was_shared, alias_count,
            coalesce(changed_at, {{ identity_resolution._run_time(days=-1 / 86400) }}) as changed_at,
            {{ identity_resolution._timestamp(none) }} as ended_at,
            false as _is_gone
        from {{ history.relation if history }}
    )
    {%- endset %}
    {% do return(query if history else none) %}
{% endmacro %}


{#- Runs after each of the last two models that read the old tables. -#}
{% macro _drop_format_1_tables(written) %}
    {% set names = ['int_identity__trait_values'] if model.name == 'int_identity__details' or not identity_resolution._settings().traits else [] %}
    {% if model.name == 'int_identity__id_history' %}
        {% do names.extend([
            'int_identity__sets', 'int_identity__set_times', 'int_identity__known_ids', 'int_identity__listed_values', 'int_identity__sightings',
            'int_identity__suspects', 'identity__events_stitched__state', 'identity__mapping__state', 'identity__persons__state',
            'identity__user_aliases__state', 'identity__user_aliases__changed',
        ]) %}
    {% endif %}
    {% for name in names %}
        {% for suffix in ['', '__state', '__changed'] %}
            {% do drop_relation_if_exists(identity_resolution._beside(name ~ suffix)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
