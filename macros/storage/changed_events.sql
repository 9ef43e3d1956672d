{#- As for rows, and the settled rows whose set has a new answer are stitched again, from what they store. See updates.sql. -#}
{% macro _update_events(relation, sql, cutoffs, changed, made) %}
    {% set settings = identity_resolution._settings() %}
    {% set is_reread = identity_resolution._is_reread(cutoffs) %}
    {% set stale = identity_resolution._scratch(made, 'stale', identity_resolution._stale_sets(relation, changed, settings)) %}
    {% set is_stale = '_set_key in (select set_key from ' ~ stale ~ ')' %}
    {% set stale_rows %}
        select
            source_name, event_id, event_timestamp, session_id, _set_key, _loaded_at
            {%- for name in settings.event_sources | map(attribute='columns') | map('list') | sum(start=[]) | unique %},
            {{ identity_resolution._output_name(name) }}
            {%- endfor %}
        from {{ relation }}
        where {{ is_stale }} and not ({{ is_reread }})
    {% endset %}
    {% set changes = sql
        | replace(identity_resolution._stale_marker(), 'union all select * from ' ~ identity_resolution._scratch(made, 'kept', stale_rows))
        | replace(identity_resolution._wanted_marker(), 'and sets.set_key in (select wanted.set_key from wanted)') %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', identity_resolution._with_needed_aliases(changes, settings) if changed else changes),
        'outdated': '(' ~ is_reread ~ ' or ' ~ is_stale ~ ')',
    }) %}
{% endmacro %}


{#- The sets whose stored answer_key is out of date. Given the `changed` aliases, only their sets and pending ones can be. -#}
{% macro _stale_sets(relation, changed, settings) %}
    {% set query %}
        with event_sets as (
            {{ identity_resolution._event_sets(settings) }}
            {%- if changed %}
            and ({% for slot in settings.event_slots %}{{ identity_resolution._is_among('alias_key_' ~ slot, changed) }}{{ ' or ' if not loop.last }}{% endfor %})
            {%- endif %}
        ),

        keyed_sets as ({{ identity_resolution._with_answer_keys('event_sets', settings) }})

        select distinct stored._set_key as set_key
        from {{ relation }} as stored
        {{ 'inner' if changed else 'left' }} join keyed_sets on stored._set_key = keyed_sets.set_key
        where stored._answer_key is distinct from keyed_sets.answer_key
        {%- if changed %}
        union all
        select distinct _set_key from {{ relation }} where _answer_key is null
        {%- endif %}
    {% endset %}
    {% do return(identity_resolution._with_needed_aliases(query, settings) if changed else query) %}
{% endmacro %}


{#- Narrows a query's lookups to the aliases in its CTE event_sets, when that holds few. -#}
{% macro _with_needed_aliases(sql, settings) %}
    {% set is_needed -%}
        and _alias_key in (
            {%- for slot in settings.event_slots %}
            select alias_key_{{ slot }} from event_sets {{ 'union all' if not loop.last }}
            {%- endfor %}
        )
    {%- endset %}
    {% do return(sql | replace(identity_resolution._needed_marker(), is_needed)) %}
{% endmacro %}
