{#- A post-hook of int_identity__aliases. -#}
{% macro _check_aliases() %}
    {% set is_respelled = 'node_key in (select other.node_key from ' ~ this ~ ' as other where other.alias_key <> other.node_key)' %}
    {% do identity_resolution._check_no_collisions(
        '(select * from %s where collides union all select * from %s where node_id is not null and %s) as suspects' | format(this, this, is_respelled),
        'count(case when collides then 1 end) + count(distinct node_id) - count(distinct node_key)'
    ) if execute %}
{% endmacro %}


{#- The account_id for a row of int_identity__aliases. -#}
{% macro _account_id(aliases, settings) -%}
    case when {{ aliases }}.canonical_strength < {{ settings.person_strength }} then {{ aliases }}.canonical_alias end
{%- endmacro %}


{#- The nodes that can place their person in a group: not those that somebody else may have too. -#}
{% macro _own_nodes() -%}
    select * from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
    where is_main and not (is_contested or is_erased or is_person_erased) and rejection is null
{%- endmacro %}
