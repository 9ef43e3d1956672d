{#- Rows as a list of subqueries that share no key, each to be grouped by `keys` on its own. The first key is a hash. -#}
{% macro _shards(rows, keys) %}
    {% do return(adapter.dispatch('_shards', 'identity_resolution')(rows, keys)) %}
{% endmacro %}


{% macro default___shards(rows, keys) %}
    {% do return(['(' ~ rows ~ ')']) %}
{% endmacro %}


{#- One process finishes a grouping, and so does all that follows it. Two groupings get a worker each, unless the
    planner splits them further: the sort and the cost that _prepare_session sets keep it from that. -#}
{% macro postgres___shards(rows, keys) %}
    {% set shard = '(select * from (%s) as all_rows where %s %s 0 order by %s)' %}
    {% do return([shard | format(rows, keys[0], '<', keys | join(', ')), shard | format(rows, keys[0], '>=', keys | join(', '))]) %}
{% endmacro %}
