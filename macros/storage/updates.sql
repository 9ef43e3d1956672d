{#-
    The ways to bring a stored table up to date. Each takes the model's SQL, narrowed to the unread rows, and its
    leader's `changed` aliases if it can rely on them. It gives:

    rows       a working table to add
    outdated   the condition on the stored rows that they replace
    seen       the rows from which the next cutoffs come, if there are more of those
    changed    its own list of changed aliases, if it made one
-#}

{#- Whether a stored row was not settled, and so has been read again. All of a source without loaded_at is. -#}
{% macro _is_reread(cutoffs) -%}
    not coalesce(
        {%- for name, cutoff in cutoffs.items() %}
        (source_name = {{ identity_resolution._literal(name) }} and _loaded_at < {{ identity_resolution._timestamp(cutoff) }}){{ ' or' if not loop.last else ',' }}
        {%- endfor %}
        false
    )
{%- endmacro %}


{% macro _update_rows(relation, sql, cutoffs, changed, made) %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', sql),
        'outdated': identity_resolution._is_reread(cutoffs),
    }) %}
{% endmacro %}


{#- For a model that only passes on or groups rows of identity__user_aliases. A row whose key is null is always redone. -#}
{% macro _update_listed(relation, sql, cutoffs, changed, made) %}
    {% set key = config.get('meta').identity_listed_by %}
    {% set is_wanted = '(' ~ key ~ ' is null or ' ~ identity_resolution._is_among(key, changed) ~ ')' %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', sql | replace(identity_resolution._wanted_marker(), 'and ' ~ is_wanted)),
        'outdated': is_wanted,
    }) %}
{% endmacro %}
