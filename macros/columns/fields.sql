{#- A table's columns by name. Empty while parsing, and for a CTE, an ephemeral model or a table not built yet. -#}
{% macro _table_columns(relation) %}
    {% set columns = {} %}
    {% if execute and relation and relation is not string and not relation.is_cte %}
        {#- dbt-spark would describe the subquery that --empty or --sample puts around it. -#}
        {% for column in adapter.get_columns_in_relation(relation.incorporate(limit=none, event_time_filter=none)) %}
            {% do columns.update({column.name: column}) %}
        {% endfor %}
    {% endif %}
    {% do return(columns) %}
{% endmacro %}


{% macro _lowered_columns(relation) %}
    {% set columns = {} %}
    {% for name, column in identity_resolution._table_columns(relation).items() %}
        {% do columns.update({name | lower: column}) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{#- The columns that a name can mean: itself, or else in another letter case, or else in another style, as IsDeleted for is_deleted. -#}
{% macro _columns_named(name, columns) %}
    {% set marks = '(?<=[a-z0-9])[-_ ]+' if modules.re.fullmatch('\\w+', name) else '^$' %}
    {% set in_case, in_style = [], [] %}
    {% for candidate in columns if name not in columns %}
        {% do in_case.append(candidate) if candidate | lower == name | lower %}
        {% do in_style.append(candidate) if modules.re.sub(marks, '', candidate | lower) == modules.re.sub(marks, '', name | lower) %}
    {% endfor %}
    {% do return([name] if name in columns else in_case or in_style) %}
{% endmacro %}


{#-
    A setting's column or expression as {sql, column}. A name is looked up and then quoted, so that UserId
    and "Email Address" work, and PostgreSQL does not read `user` as the database user.
-#}
{% macro _field(setting, text, columns) %}
    {% set name = modules.re.sub('^"([^"]*)"$|^`([^`]*)`$', '\\1\\2', text.strip()) %}
    {% set matches = identity_resolution._columns_named(name, columns) %}
    {% if matches | length == 1 and not modules.re.search('["`]', name) %}
        {% do return({'sql': adapter.quote(matches[0]), 'column': columns[matches[0]]}) %}
    {% endif %}

    {% set is_name = name != text.strip() or modules.re.fullmatch('(?i)(?!(true|false|null|current_\\w+|_partition\\w+|_table_suffix)$)[^\\W\\d]\\w*', name) %}
    {% if is_name and columns and identity_resolution._is_building() %}
        {% do identity_resolution._bad_setting(
            setting, text, 'The table has no column of exactly that name. Use one of: ' ~ columns | join(', ') ~ '.'
        ) %}
    {% endif %}
    {#- The warehouse quotes the start of an error's line, so a short comment shows which setting is at fault. -#}
    {% set hint = modules.re.sub("^identity_sources, |[^\\w:., ]", '', setting) %}
    {% set sql = identity_resolution._output_name(name | lower) if is_name and name == text.strip() else text %}
    {% do return({'sql': '(' ~ sql ~ ' /* fix in ' ~ hint ~ ' */\n)', 'column': none}) %}
{% endmacro %}


{#- As _field, for a condition. A number is true unless it is 0. -#}
{% macro _condition(setting, text, columns) %}
    {% set field = identity_resolution._field(setting, text, columns) %}
    {% set family = identity_resolution._type_family(field.column) if field.column %}
    {% if family in ['text', 'time'] %}
        {% do identity_resolution._bad_setting(setting, text, 'That column is not true or false. Give a condition, such as: '
            ~ text ~ (" = 'yes'" if family == 'text' else ' is not null') ~ '.') %}
    {% endif %}
    {% do return(dict(field, sql='(' ~ field.sql ~ ' <> 0)') if family == 'number' else field) %}
{% endmacro %}


{#- As _field, with `utc`: the same as a UTC time. -#}
{% macro _time_field(setting, text, columns) %}
    {% set field = identity_resolution._field(setting, text, columns) %}
    {% if field.column and field.column.is_number() %}
        {% do identity_resolution._bad_setting(
            setting, text,
            'That column holds numbers, which could be seconds, milliseconds or dates. Give an expression that makes a timestamp of it.'
        ) %}
    {% endif %}
    {% set complaint = 'identity_resolution: ' ~ setting ~ ' is ' ~ text
        ~ ', which holds a value that is not a year-first, 24-hour time such as 2024-01-31 18:00, in UTC or with an offset such as +02:00. Give an expression that parses it.' %}
    {#- Parsing throws the SQL away, and this is long. #}
    {% do return(dict(field, utc=identity_resolution._as_utc(field.sql, complaint, field.column) if execute else field.sql)) %}
{% endmacro %}
