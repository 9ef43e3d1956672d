{#-
    The facts of the event sources, each with its answer. A filter on event_date reaches both tables only through an
    equality, so the rows of unknown date are joined apart. A row with no answer yet reached its source in mid-run.
-#}
{% macro _stitched_events(settings, condition='true') -%}
    {%- for is_dated in [true, false] %}
    {%- set answers = '(select * from %s as answers where event_date is %s)' | format(
        identity_resolution._rows('int_identity__answers'), 'not null' if is_dated else 'null'
    ) %}
    select
        facts.source_name,
        facts.event_id,
        facts.seen_at as event_timestamp,
        facts.event_date,
        answers.device_alias_id,
        facts.session_id,
        answers.merged_id,
        answers.account_id,
        coalesce(answers.is_identified, false) as is_identified,
        coalesce(answers.is_shared_device, false) as is_shared_device,
        coalesce(answers.resolution, 'pending') as resolution,
        coalesce(answers.has_direct_alias, false) as has_direct_alias,
        coalesce(answers.has_rejected_value, false) as has_rejected_value,
        {%- for name in settings.event_columns %}
        facts.column_{{ name }} as {{ identity_resolution._output_name(name) }},
        {%- endfor %}
        facts.set_key as _set_key
    from {{ identity_resolution._rows('int_identity__facts') }} as facts
    left join (select distinct set_key, event_date from {{ answers }} as answers where is_timed) as timed_sets
        on facts.set_key = timed_sets.set_key {{- ' and facts.event_date = timed_sets.event_date' if is_dated }}
    left join {{ answers }} as answers
        on
            facts.set_key = answers.set_key
            {{ 'and facts.event_date = answers.event_date' if is_dated }}
            and case when timed_sets.set_key is null then {{ identity_resolution._start_of_time() }} else {{ identity_resolution._moment('facts.seen_at', settings) }} end = answers.moment
    where
        facts.event_date is {{ 'not' if is_dated }} null
        {%- if not is_dated %}
        and {{ identity_resolution._is_one_of_texts('facts.source_name', settings.event_sources | map(attribute='name') | list) }}
        {%- endif %}
        and {{ condition }}
    {{ 'union all' if is_dated }}
    {%- endfor %}
{%- endmacro %}
