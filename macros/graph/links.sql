{#-
    Each end of an edge that has a limit, `most_links`, on links of its sort. An alias's ends share a `bucket`,
    and there are enough buckets for the average one to be at most half full.
-#}
{% macro _limited_ends(settings) -%}
    {%- set edges = identity_resolution._ref('int_identity__edges') -%}
    (
        select
            *,
            mod(
                cast(mod(alias_key, 1073741824) as {{ dbt.type_bigint() }}),
                cast(4 * (select count(*) from {{ edges }}) / nullif(most_links, 0) + 1 as {{ dbt.type_bigint() }})
            ) as bucket
        from (
            {%- for near, far in [('a', 'b'), ('b', 'a')] %}
            select
                key_{{ near }} as alias_key,
                strength_{{ far }} as other_strength,
                first_seen_at,
                case
                    when strength_{{ far }} >= {{ settings.device_strength }} then {{ settings.max_devices_per_alias }}
                    when strength_{{ near }} < {{ settings.device_strength }} then {{ settings.max_links_per_alias }}
                end as most_links
            from {{ edges }}
            where not is_unlinked
            {{ 'union all' if loop.first }}
            {%- endfor %}
        ) as both_ends
        where most_links > 0
    )
{%- endmacro %}


{% macro _is_among(alias_key, aliases) -%}
    {{ alias_key }} in (select listed.alias_key from {{ aliases }} as listed)
{%- endmacro %}


{% macro _is_not_too_common(alias_key) -%}
    {{ identity_resolution._is_not_in(alias_key, identity_resolution._ref('int_identity__too_common'), 'alias_key') }}
{%- endmacro %}


{#-
    The edges that are not unlinked and have no too-common end. `node_a` is key_a, but with merged
    accounts as one, once those are known.
-#}
{% macro _standing_links(fold_accounts) -%}
    (
        select
            edges.*,
            {{ 'coalesce(accounts.root_key, edges.key_a)' if fold_accounts else 'edges.key_a' }} as node_a
        from {{ identity_resolution._ref('int_identity__edges') }} as edges
        {%- if fold_accounts %}
        left join {{ identity_resolution._ref('int_identity__accounts') }} as accounts on edges.key_a = accounts.alias_key
        {%- endif %}
        where
            not edges.is_unlinked
            and {{ identity_resolution._is_not_too_common('edges.key_a') }}
            and {{ identity_resolution._is_not_too_common('edges.key_b') }}
    )
{%- endmacro %}


{#-
    Links (node_a, node_b, is_account_a, is_account_b, link_order) from each end that may pick one.
    A cluster that holds an account never picks, which is why two accounts never fuse.
-#}
{% macro _from_both_ends(links) -%}
    {%- for near, far in [('a', 'b'), ('b', 'a')] %}
    select
        node_{{ near }} as node,
        node_{{ far }} as neighbour,
        is_account_{{ far }} as is_account,
        link_order
    from {{ links }}
    where not is_account_{{ near }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
{%- endmacro %}
