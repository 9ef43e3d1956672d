{#- The stored rows that have match fields, each with the node that it describes, its strongest that is not a device, and its email. -#}
{% macro _described_rows(settings) -%}
    {%- set is_email = identity_resolution._is_email('strength', settings) -%}
    {%- set naming = '(select * from %s where is_linking and not is_device %%s) as naming' | format(ref('identity_resolution', 'int_identity__members').render() | replace('%', '%%')) -%}
    (
        select
            details.*,
            described.node_key,
            described.strength,
            described.alias,
            emails.node_key as email_key,
            emails.alias as email
        from {{ ref('identity_resolution', 'int_identity__details').render() }} as details
        inner join (
            {{ identity_resolution._first_rows(naming | format(''), ['set_key'], ['place'], ['node_key', 'strength', 'alias']) }}
        ) as described on details.set_key = described.set_key
        left join (
            {{ identity_resolution._first_rows(naming | format('and ' ~ is_email), ['set_key'], ['place'], ['node_key', 'alias']) }}
        ) as emails on details.set_key = emails.set_key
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


{#- The records whose names are their own. -#}
{% macro _own_records(settings) -%}
    (
        select * from {{ ref('identity_resolution', 'int_identity__records').render() }} as records
        {%- if settings.has_named_emails %}
        where {{ identity_resolution._is_not_in('records.record_key', ref('identity_resolution', 'int_identity__borrowed_names').render(), 'record_key') }}
        {%- endif %}
    )
{%- endmacro %}
