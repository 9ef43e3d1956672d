{#- The stored rows that have match fields, each with the node that it describes: its strongest that is not a device. -#}
{% macro _described_rows(settings) -%}
    (
        select
            details.*,
            described.node_key
        from {{ identity_resolution._rows('int_identity__details') }} as details
        inner join (
            {{ identity_resolution._first_rows(
                '(select * from %s as linking where strength < %s) as naming' | format(identity_resolution._linking(), settings.device_strength),
                ['set_key'], ['place'], ['node_key'],
            ) }}
        ) as described on details.set_key = described.set_key
    )
{%- endmacro %}


{#- Each stored match, from each of its ends. -#}
{% macro _match_ends(matches) -%}
    (
        select low_key as node_key, high_key as other_key, matches.* from {{ matches }} as matches
        union all
        select high_key as node_key, low_key as other_key, matches.* from {{ matches }} as matches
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
            select node_key from {{ identity_resolution._ref('int_identity__crowded') }}
            union all
            select node_key from {{ identity_resolution._link_ends() }} as ends where is_connector
        ) as unmatchable
    )
{%- endmacro %}


{#-
    The matches as rows of `pairs` in int_identity__edges, once for each of their two sources. A hub or a rejected node
    has none, and two nodes that were seen together have their exact link instead.
-#}
{% macro _match_pairs() -%}
    {%- set ends = identity_resolution._match_ends(identity_resolution._rows('int_identity__matches')) -%}
    {%- set limited -%}
    (
        select node_key from {{ identity_resolution._ref('int_identity__rejected_nodes') }} where rejection is not null
        union all
        select node_key from {{ identity_resolution._ref('int_identity__hubs') }} where first_key is not null
    )
    {%- endset -%}
    {%- set nodes -%}
    (
        select
            node_key,
            min(strength) as strength,
            min(coalesce(spelling, alias)) as node_value
        from {{ identity_resolution._rows('int_identity__members') }} as members
        where is_usable and {{ identity_resolution._is_in('node_key', ends) }} and {{ identity_resolution._is_not_in('members.node_key', limited, 'node_key') }}
        group by node_key
    )
    {%- endset -%}
    select
        a.node_key,
        b.node_key,
        a.strength,
        b.strength,
        a.node_value,
        b.node_value,
        a.node_key,
        null,
        null,
        case when sides.is_first then matches.source_name else matches.other_source_name end,
        0,
        null,
        null,
        matches.score
    from {{ ends }} as matches
    inner join {{ nodes }} as a on matches.node_key = a.node_key
    inner join {{ nodes }} as b on matches.other_key = b.node_key
    left join (
        select distinct one.node_key, other.node_key as other_key
        from ends as one
        inner join ends as other on one.set_key = other.set_key and one.place < other.place
    ) as seen on matches.node_key = seen.node_key and matches.other_key = seen.other_key
    cross join (select true as is_first union all select false as is_first) as sides
    where
        (sides.is_first or matches.source_name <> matches.other_source_name)
        and seen.node_key is null
        and (a.strength < b.strength or (a.strength = b.strength and a.node_value < b.node_value))
{%- endmacro %}


{#- A pair that scores within so many bits of the threshold, on either side, is in the review. -#}
{% macro _match_margin() %}
    {% do return(3) %}
{% endmacro %}
