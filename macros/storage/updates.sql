{#-
    The ways to bring a stored table up to date. Each takes the model's SQL, narrowed to the unread rows, and gives
    `rows`, a working table to add, and `outdated`, the condition on the stored rows that they replace.
-#}

{#- Whether a stored row was not settled, and so has been read again. All of a source without loaded_at is. -#}
{% macro _is_reread(cutoffs) -%}
    not coalesce(
        {%- for name, cutoff in cutoffs.items() %}
        (source_name = {{ identity_resolution._literal(name) }} and _loaded_at < {{ identity_resolution._timestamp(cutoff) }}){{ ' or' if not loop.last else ',' }}
        {%- endfor %}
        false
    )
{%- endmacro %}


{% macro _update_rows(relation, sql, cutoffs, settings, made) %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', sql),
        'outdated': identity_resolution._is_reread(cutoffs),
    }) %}
{% endmacro %}


{#- As for rows, and the settled rows whose set has a new answer are stitched again, from what they store. -#}
{% macro _update_events(relation, sql, cutoffs, settings, made) %}
    {% set is_reread = identity_resolution._is_reread(cutoffs) %}
    {% set stale_sets %}
        with event_sets as ({{ identity_resolution._event_sets(settings) }})
        select distinct stored._set_key as set_key
        from {{ relation }} as stored
        left join event_sets on stored._set_key = event_sets.set_key
        where stored._answer_key is distinct from event_sets.answer_key
    {% endset %}
    {% set is_stale = '_set_key in (select set_key from ' ~ identity_resolution._scratch(made, 'stale', stale_sets) ~ ')' %}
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
        'rows': identity_resolution._scratch(made, 'changes', changes),
        'outdated': '(' ~ is_reread ~ ' or ' ~ is_stale ~ ')',
    }) %}
{% endmacro %}


{#-
    Names again each person with an alias that is new, gone or changed. It reads no source, and compares with the
    table itself. A new alias whose key collides with an old one changes _set_count, so the check still sees both.
-#}
{% macro _update_people(relation, sql, cutoffs, settings, made) %}
    {% set wanted_keys %}
        with changed as (
            select
                coalesce(present.alias_key, stored._alias_key) as alias_key,
                present.person_key,
                stored._person_key as old_person_key
            from ({{ identity_resolution._clustered_aliases(settings, values=false) }}) as present
            full join {{ relation }} as stored on present.alias_key = stored._alias_key
            where
                present.person_key is distinct from stored._person_key
                or present.set_count is distinct from stored._set_count
                {%- for name in ['first_seen_at', 'last_seen_at', 'is_shared', 'account_count'] %}
                or present.{{ name }} is distinct from stored.{{ name }}
                {%- endfor %}
        ),

        people as (
            select person_key from changed
            union all
            select old_person_key from changed
        )

        select alias_key from changed
        union all
        select person_key from people
        union all
        select alias_key from {{ identity_resolution._ref('int_identity__walks') }}
        where root_key in (select people.person_key from people)
    {% endset %}
    {% set is_wanted = 'alias_key in (select wanted.alias_key from ' ~ identity_resolution._scratch(made, 'stale', wanted_keys) ~ ' as wanted)' %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', sql | replace(identity_resolution._wanted_marker(), 'and ' ~ is_wanted)),
        'outdated': '_' ~ is_wanted,
    }) %}
{% endmacro %}
