{#- CTEs that end in match_evidence, the link_order and evidence of each match on the work list.
    Only these get their text, not every pair at every run. -#}
{% macro _match_evidence(settings) -%}
listed_matches as (
    select
        edges.link_order,
        matches.low_key,
        matches.comparison_key
    from {{ identity_resolution._ref('int_identity__edges') }} as edges
    inner join {{ identity_resolution._rows('int_identity__matches') }} as matches
        on least(edges.key_a, edges.key_b) = matches.low_key and greatest(edges.key_a, edges.key_b) = matches.high_key
    where edges.score is not null
),

match_evidence as (
    {%- if settings.has_records %}
    select
        listed.link_order,
        case when listed.comparison_key = 0 then 'scored by its source' else {{ identity_resolution._points_in_words(settings.further_fields) }} end as evidence
    from listed_matches as listed
    left join {{ identity_resolution._ref('int_identity__comparisons') }} as comparisons
        on listed.comparison_key = comparisons.comparison_key and listed.low_key = least(comparisons.node_a, comparisons.node_b)
    {%- else %}
    select link_order, 'scored by its source' as evidence from listed_matches
    {%- endif %}
)
{%- endmacro %}


{#- What each field gave to a row of int_identity__comparisons, as text. It holds no field's value. -#}
{% macro _points_in_words(further) -%}
    {%- set points = "case when %s_points < 0 then ' ' else ' +' end || cast(%s_points as " ~ dbt.type_string() ~ ')' -%}
    {%- for field in ['first_name', 'last_name', 'birth_date'] + further %}
        case when {{ field }} = 'missing' then '' else '{{ field[6:] if field in further else field }} ' || {{ field }} || {{ points | format(field, field) }} || ', ' end ||
    {%- endfor %}
        case
            when street = 'missing' and postcode = 'missing' and city = 'missing' then ''
            else 'address' || {{ points | format('address', 'address') }} || ' (' || substring(
                {%- for field in ['street', 'postcode', 'city'] %}
                case when {{ field }} = 'missing' then '' else ', {{ field }} ' || {{ field }} end {{- ' ||' if not loop.last }}
                {%- endfor %},
                3
            ) || '), '
        end || 'chance -' || cast(record_bits as {{ dbt.type_string() }})
{%- endmacro %}
