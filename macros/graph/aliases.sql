{#- How many accounts each node is linked to, where it is any. Merged accounts count as one. -#}
{% macro _account_counts(settings) -%}
    select
        links.node_key,
        {{ 'count(distinct coalesce(accounts.root_key, links.account_key))' if settings.has_merges else 'count(*)' }} as account_count
    from (
        {%- for near, far in [('b', 'a'), ('a', 'b')] %}
        select key_{{ near }} as node_key, key_{{ far }} as account_key from {{ identity_resolution._ref('int_identity__edges') }}
        where refusal is null and strength_{{ far }} < {{ settings.person_strength }}
        {{ 'union all' if loop.first }}
        {%- endfor %}
    ) as links
    {%- if settings.has_merges %}
    left join {{ identity_resolution._ref('int_identity__accounts') }} as accounts on links.account_key = accounts.node_key
    {%- endif %}
    group by links.node_key
{%- endmacro %}


{#- The window whose first alias gives a person's id under `oldest`. With only devices and contested aliases, it is the canonical one. -#}
{% macro _by_age(settings) -%}
    over (
        partition by root_key
        order by erased, case when strength < {{ settings.device_strength }} and not is_contested then seen_order end nulls last, strength, seen_order, alias, alias_key
        rows between unbounded preceding and unbounded following
    )
{%- endmacro %}


{% macro _check_aliases(staged) %}
    {% set is_respelled = 'node_key in (select other.node_key from ' ~ staged ~ ' as other where other.alias_key <> other.node_key)' %}
    {% do identity_resolution._check_no_collisions(
        '(select * from %s where collides union all select * from %s where node_id is not null and %s) as suspects' | format(staged, staged, is_respelled),
        'count(case when collides then 1 end) + count(distinct node_id) - count(distinct node_key)'
    ) %}
{% endmacro %}


{#- The aliases that the outputs show. -#}
{% macro _published_aliases() -%}
    (select * from {{ identity_resolution._ref('int_identity__aliases') }} where not _is_gone and not is_erased and rejection is null)
{%- endmacro %}


{#- The nodes on which two people were sighted. -#}
{% macro _shared_nodes() -%}
    (select distinct node_key from {{ identity_resolution._rows('int_identity__windows') }} as windows)
{%- endmacro %}


{#- The account_id for a row of int_identity__aliases. -#}
{% macro _account_id(aliases, settings) -%}
    case when {{ aliases }}.canonical_strength < {{ settings.person_strength }} then {{ aliases }}.canonical_alias end
{%- endmacro %}


{#- The sets whose rows or whose aliases' people have changed since a batch. -#}
{% macro _sets_changed_since(since) -%}
    select set_key from {{ identity_resolution._changes('int_identity__members', since) }} as changed_members
    union all
    select set_key from {{ identity_resolution._rows('int_identity__members') }} as members
    where alias_key in (select aliases.alias_key from {{ identity_resolution._changes('int_identity__aliases', since) }} as aliases where aliases.changed_batch > {{ since }})
{%- endmacro %}


{#- The nodes that can place their person in a group: not those that somebody else may have too. -#}
{% macro _group_nodes() -%}
    (select * from {{ identity_resolution._published_aliases() }} as published where is_main and not is_contested and not is_person_erased)
{%- endmacro %}
