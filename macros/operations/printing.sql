{#-
    Writes lines to standard output alone. dbt 1's print() copies them into logs/dbt.log, which outlives an erasure, so
    they go out as the line ending of a table with no cells.
-#}
{% macro _print_unlogged(lines, line_end='\n') %}
    {% if not dbt_version.startswith('1.') %}
        {% do print(lines | join(line_end)) %}
    {% else %}
        {% do run_query('select 1 as one').limit(0).select([]).print_csv(
            lineterminator=lines | join(line_end) ~ line_end, delimiter='\x01', quotechar='\x02'
        ) %}
    {% endif %}
{% endmacro %}


{#- Cells as a line of the overrides' seed. -#}
{% macro _override_line(cells, delimiter) %}
    {% set quoted = [] %}
    {% for cell in cells %}
        {% do quoted.append('"' ~ cell | replace('"', '""') ~ '"' if delimiter in cell or modules.re.search('[",\n]', cell) else cell) %}
    {% endfor %}
    {% do return(quoted | join(delimiter)) %}
{% endmacro %}


{#- Where the overrides' seed is, if they are one, and how its lines are written. -#}
{% macro _overrides_file() %}
    {% set settings = identity_resolution._settings() %}
    {% set seed = graph.nodes.get('seed.' ~ settings.overrides | join('.')) if settings.has_overrides %}
    {% do return({
        'seed_path': seed.original_file_path if seed else none,
        'delimiter': seed.config.delimiter or ',' if seed else ',',
        'line_end': identity_resolution._line_end(seed.root_path ~ '/' ~ seed.original_file_path) if seed else '\n',
    }) %}
{% endmacro %}
