{#-
    People are found in passes of the same rounds (rounds.sql). Each pass takes some links, between the clusters of
    the pass before. What a cluster *holds* is a sum of bits, and two that hold the same bit never join.
-#}

{#-
    The input of a pass, from both ends. `links` has key_a, key_b and link_order. `after` is the name of the pass
    before, if any. `holdings` has root_key and holds, and `all_bits` is the most that a cluster can hold.
-#}
{% macro _pass_links(links, after=none, holdings=none, all_bits=1) -%}
    {%- set renamed -%}
    (
        select
            {%- for end in ['a', 'b'] %}
            {{ 'coalesce(roots_%s.root_key, links.key_%s)' | format(end, end) if after else 'links.key_' ~ end }} as node_{{ end }},
            {{ identity_resolution._big('coalesce(held_%s.holds, 0)' | format(end) if holdings else 0) }} as holds_{{ end }},
            {%- endfor %}
            links.link_order
        from {{ links }} as links
        {%- for end in ['a', 'b'] %}
        {%- if after %}
        left join {{ ref('identity_resolution', after).render() }} as roots_{{ end }} on links.key_{{ end }} = roots_{{ end }}.node_key
        {%- endif %}
        {%- if holdings %}
        left join {{ holdings }} as held_{{ end }}
            on {{ 'coalesce(roots_%s.root_key, links.key_%s)' | format(end, end) if after else 'links.key_' ~ end }} = held_{{ end }}.root_key
        {%- endif %}
        {%- endfor %}
    )
    {%- endset -%}
    {{ identity_resolution._from_both_ends(renamed, all_bits) }}
{%- endmacro %}


{#- The links that can still be used, from each end. A cluster that holds every bit waits for others to come to it. -#}
{% macro _from_both_ends(links, all_bits) -%}
    select * from (
        select
            case when ends.is_a then node_a else node_b end as node,
            case when ends.is_a then node_b else node_a end as neighbour,
            case when ends.is_a then holds_a else holds_b end as holds,
            case when ends.is_a then holds_b else holds_a end as neighbour_holds,
            link_order
        from {{ links }} as renamed
        cross join (select true as is_a union all select false as is_a) as ends
        where node_a <> node_b and {{ identity_resolution._bit_and('holds_a', 'holds_b') }} = 0
    ) as both_ends
    where holds <> {{ all_bits }}
{%- endmacro %}


{#- Each account type that a source or an override can have, by strength, with its bit. -#}
{% macro _account_bits(settings) %}
    {% set bits = {} %}
    {% for strength in settings.used_types | selectattr('kind', 'eq', 'account') | map(attribute='strength') | sort %}
        {% do bits.update({strength: 2 ** loop.index0}) %}
    {% endfor %}
    {% do return(bits) %}
{% endmacro %}


{% macro _all_account_bits(settings) %}
    {% do return(identity_resolution._account_bits(settings).values() | sum or 1) %}
{% endmacro %}


{#- The account types that each cluster holds after a pass. -#}
{% macro _account_holdings(after, settings) -%}
    select
        {{ 'coalesce(roots.root_key, nodes.node_key)' if after else 'nodes.node_key' }} as root_key,
        sum(distinct case nodes.strength when -1 then 0
            {%- for strength, bit in identity_resolution._account_bits(settings).items() %} when {{ strength }} then {{ bit }}{% endfor %} end) as holds
    from {{ ref('identity_resolution', 'int_identity__members').render() }} as nodes
    {%- if after %}
    left join {{ ref('identity_resolution', after).render() }} as roots on nodes.node_key = roots.node_key
    {%- endif %}
    where nodes.is_account and nodes.is_usable
    group by 1
{%- endmacro %}


{#- The pass that merges accounts, where there can be any to merge. -#}
{% macro _accounts_pass(settings) %}
    {% do return('int_identity__merged_accounts' if settings.has_merges else none) %}
{% endmacro %}


{#- Each usable link from each of its ends. -#}
{% macro _link_ends(links='int_identity__usable_links') -%}
    (
    {%- for near, far in [('a', 'b'), ('b', 'a')] %}
        select
            key_{{ near }} as node_key,
            strength_{{ near }} as strength,
            is_connector_{{ near }} as is_connector,
            key_{{ far }} as other_key,
            is_connector_{{ far }} as is_other_connector,
            link_order
        from {{ ref('identity_resolution', links).render() }}
        {{ 'union all' if loop.first }}
    {%- endfor %}
    )
{%- endmacro %}


{#- The last pass over the exact links. With no connectors there is nothing to add to the cores. -#}
{% macro _last_exact_pass(settings) %}
    {% do return('int_identity__walks' if settings.has_connectors else 'int_identity__joined_ids') %}
{% endmacro %}


{#- The pass after which each cluster is a person. -#}
{% macro _last_pass(settings) %}
    {% do return('int_identity__matched_people' if settings.has_matches else identity_resolution._last_exact_pass(settings)) %}
{% endmacro %}
