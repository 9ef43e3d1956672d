{#- The given unique_ids, and then those of all that they are built from. -#}
{% macro _with_ancestors(ids) %}
    {% set queue = ids | list %}
    {% for id in queue if id in graph.nodes %}
        {% do queue.extend(graph.nodes[id].depends_on.get('nodes', []) | reject('in', queue) | list) %}
    {% endfor %}
    {% do return(queue) %}
{% endmacro %}
