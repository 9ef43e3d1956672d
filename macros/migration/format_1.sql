{#- What _migrate takes, for a schema of releases 0.1 and 0.2, or none. -#}
{% macro _format_1_tables() %}
    {% set sets = identity_resolution._old_table('int_identity__sets', 'settled_count') %}
    {% if not sets %}
        {% do return(none) %}
    {% endif %}
    {% set unused = [] %}
    {% for name in [
        'int_identity__set_times', 'int_identity__known_ids', 'int_identity__sightings', 'int_identity__suspects', 'int_identity__too_common',
        'int_identity__trait_values', 'int_identity__accounts',
    ] %}
        {% do unused.extend([name, name ~ '__state', name ~ '__changed']) %}
    {% endfor %}
    {% for name in ['identity__events_stitched', 'identity__mapping', 'identity__persons', 'identity__user_aliases', 'int_identity__sets', 'int_identity__listed_values'] %}
        {% do unused.extend([name ~ '__state', name ~ '__changed']) %}
    {% endfor %}
    {% do return({
        'facts': identity_resolution._format_1_facts(sets) if not identity_resolution._beside('int_identity__facts') else none,
        'details': identity_resolution._format_1_details(),
        'members': identity_resolution._format_1_members(sets, identity_resolution._settings()),
        'history': identity_resolution._format_1_history(),
        'erasures': identity_resolution._format_1_erasures(),
        'unused': unused,
        'last': ['int_identity__listed_values', 'int_identity__sets'],
    }) %}
{% endmacro %}


{#- A source without events kept a row for each sighting, and for other sets only their tally. -#}
{% macro _format_1_facts(sets) %}
    {% set events = identity_resolution._old_table('identity__events_stitched', '_answer_key') %}
    {% set times = identity_resolution._old_table('int_identity__set_times', 'seen_at') %}
    {% set columns, values = [], [] %}
    {% for name in (['event_id', 'session_id'] + identity_resolution._settings().event_columns if events else []) if name in events.columns %}
        {% set stored_name = name if name in ['event_id', 'session_id'] else 'column_' ~ name %}
        {% do columns.append(stored_name) %}
        {% do values.append(adapter.quote(events.columns[name].name) ~ ' as ' ~ stored_name) %}
    {% endfor %}
    {% set nulls = ', null' * values | length if events else ', ' ~ identity_resolution._null_text() ~ ' as event_id' %}
    {% set has_no_events = 'source_name not in (select distinct events.source_name from ' ~ events.relation ~ ' as events)' if events else 'true' %}
    {% do columns.append('event_id') if not events %}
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


{#- The old columns are numbered in the order of those that follow last_seen_at in identity__persons. -#}
{% macro _format_1_details() %}
    {% set tallies = identity_resolution._old_table('int_identity__trait_values', 'settled_count') %}
    {% set persons = identity_resolution._old_table('identity__persons', '_person_key') %}
    {% if not tallies or not persons %}
        {% do return(none) %}
    {% endif %}
    {% set names = persons.columns | list %}
    {% set columns, values = [], [] %}
    {% for name in names[names.index('last_seen_at') + 1:-1] %}
        {% do columns.append('trait_' ~ name) %}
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
            {{ identity_resolution._load_day(identity_resolution._known_time('_loaded_at')) }} as load_day,
            false as is_expired
        from ({{ rows }}) as old_rows
    )
{%- endmacro %}


{#- The old sets hold cleaned values, and each type as its place in the order of that time. -#}
{% macro _format_1_members(sets, settings) %}
    {% set aliases = identity_resolution._old_table('identity__user_aliases', '_alias_key') %}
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


{% macro _format_1_erasures() %}
    {% set listed = identity_resolution._old_table('int_identity__listed_values', 'entry') %}
    {% do return(
        "(select entry, %s as alias_key, %s as erased_at from %s where action = 'erase')" | format(
            identity_resolution._big('null'), identity_resolution._run_time(), listed.relation
        ) if listed else none
    ) %}
{% endmacro %}


{#- In the history, only changes had a time. The other entries are dated just before this run. -#}
{% macro _format_1_history() %}
    {% set history = identity_resolution._old_table('int_identity__id_history', 'format_version') %}
    {% set query -%}
    (
        select
            entry_type, alias_id, merged_id, is_identified, is_personal, was_shared, alias_count,
            coalesce(changed_at, {{ identity_resolution._run_time(days=-1 / 86400) }}) as changed_at,
            {{ identity_resolution._timestamp(none) }} as ended_at
        from {{ history.relation if history }}
    )
    {%- endset %}
    {% do return(query if history else none) %}
{% endmacro %}
