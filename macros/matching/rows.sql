{#- The stored rows that have match fields, each with the node that it describes: its strongest that is not a device. -#}
{% macro _described_rows() -%}
    (
        select
            details.*,
            described.node_key
        from {{ ref('identity_resolution', 'int_identity__details').render() }} as details
        inner join (
            {{ identity_resolution._first_rows(
                '(select * from %s where is_linking and not is_device) as naming' | format(ref('identity_resolution', 'int_identity__members').render()),
                ['set_key'], ['place'], ['node_key'],
            ) }}
        ) as described on details.set_key = described.set_key
    )
{%- endmacro %}


{#- A score of 17 or 95 would otherwise pass as certain. -#}
{% macro _check_scores(rows) %}
    {% for (source_name,) in run_query('select distinct source_name from ' ~ rows ~ ' as scored where not probability between 0 and 1') %}
        {% do identity_resolution._fail(
            "identity_sources, source '" ~ source_name ~ "': score has a value that is not from 0 to 1. Give the probability of a match, "
            ~ "such as Splink's match_probability."
        ) %}
    {% endfor %}
{% endmacro %}


{#- What a row says of a crowded node, or of a phone that connects surer ones, may be of another person than the node's. -#}
{% macro _unmatchable_nodes() -%}
    (
        select distinct node_key from (
            select node_key from {{ ref('identity_resolution', 'int_identity__crowded').render() }}
            union all
            select node_key from {{ identity_resolution._link_ends() }} as ends where is_connector
        ) as unmatchable
    )
{%- endmacro %}


{#- A pair that scores within so many bits of the threshold, on either side, is in the review. -#}
{% macro _match_margin() %}
    {% do return(3) %}
{% endmacro %}
