{#-
    The rows of `sets`, with answer_key: a hash of all that is known of the set's aliases.
    A stored event whose key differs is out of date, whatever became of the runs between.
-#}
{% macro _with_answer_keys(sets, settings) -%}
    {%- set parts = [] -%}
    with window_sums as (
        select
            alias_key,
            {{ identity_resolution._checksum(['merged_id', 'from_timestamp', 'to_timestamp']) }} as window_sum
        from {{ identity_resolution._ref('int_identity__windows') }}
        group by alias_key
    ),

    alias_answers as (
        select
            aliases._alias_key as alias_key,
            {{ identity_resolution._hash(['aliases.merged_id', 'aliases.is_shared', 'window_sums.window_sum']) }} as answer
        from {{ identity_resolution._joined_aliases() }} as aliases
        left join window_sums on aliases._alias_key = window_sums.alias_key
    )

    {%- set joins %}
    {%- for slot in settings.event_slots %}
    left join {{ identity_resolution._keyed('alias_answers', 'alias_key') }} as answers_{{ slot }} on sets.alias_key_{{ slot }} = answers_{{ slot }}.alias_key
    left join {{ identity_resolution._ref('int_identity__too_common') }} as common_{{ slot }}
        on sets.alias_key_{{ slot }} = common_{{ slot }}.alias_key
    {%- do parts.extend([
        'sets.alias_key_%s' | format(slot), '(sets.status_%s is null)' | format(slot),
        'answers_%s.answer' | format(slot), 'common_%s.alias_key' | format(slot),
    ]) %}
    {%- endfor %}
    {%- endset %}

    select
        sets.*,
        {{ identity_resolution._hash(parts) }} as answer_key
    from {{ sets }} as sets
    {{- joins }}
{%- endmacro %}


{% macro _event_sets(settings) -%}
    select * from {{ identity_resolution._ref('int_identity__sets') }} as sets
    where sets.source_name in (
        {%- for source in settings.event_sources %}{{ identity_resolution._literal(source.name) }}{{ ', ' if not loop.last }}{% endfor -%}
    )
{%- endmacro %}
