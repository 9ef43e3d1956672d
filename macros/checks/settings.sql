{#- Checks on the shape of a setting. Each error names the setting, its value and the fix. -#}

{#- dbt 1 buries a compiler error's sentence in a list of every macro that led to it. -#}
{% macro _fail(message) %}
    {% do (exceptions.raise_dependency_error if dbt_version.startswith('1.') else exceptions.raise_compiler_error)('identity_resolution: ' ~ message) %}
{% endmacro %}


{#- A value with its quotes and escapes, as a list prints it. -#}
{% macro _shown(value) %}
    {% do return(([value] | string)[1:-1]) %}
{% endmacro %}


{% macro _bad_setting(setting, value, fix) %}
    {% do identity_resolution._fail(setting ~ ' is ' ~ ('not set' if value is none else identity_resolution._shown(value) | truncate(160, true)) ~ '. ' ~ fix) %}
{% endmacro %}


{% macro _check_is_on(settings, fix='Set it, and run dbt build.') %}
    {% if not settings.is_on %}
        {% do identity_resolution._bad_setting('identity_sources', none, fix) %}
    {% endif %}
{% endmacro %}


{% macro _check_choice(setting, value, choices) %}
    {% if value not in choices %}
        {% do identity_resolution._bad_setting(setting, value, 'Use one of: ' ~ choices | join(', ') ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro _check_list(setting, value, example) %}
    {% if value is string or value is mapping or value is not sequence %}
        {% do identity_resolution._bad_setting(setting, value, 'Give a list, such as ' ~ example ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro _check_keys(setting, entry, keys) %}
    {% for key in entry if key not in keys %}
        {% do identity_resolution._bad_setting(
            setting ~ ': ' ~ key, entry[key], 'There is no such key. Use: ' ~ keys | join(', ') ~ '.'
        ) %}
    {% endfor %}
{% endmacro %}


{% macro _check_expression(setting, value) %}
    {% if value is not string or not value.strip() %}
        {% do identity_resolution._bad_setting(setting, value, 'Give a column name or a SQL expression, as text.') %}
    {% endif %}
    {% if '{{' in value %}
        {% do identity_resolution._bad_setting(
            setting, value, 'dbt renders no Jinja inside a list var. Write plain SQL, or move this into a staging model.'
        ) %}
    {% endif %}
{% endmacro %}


{#- Digits in quotes count too, since env_var() gives text. -#}
{% macro _whole_number(setting, value, least, most=999999999) %}
    {% if not modules.re.fullmatch('[0-9]{1,9}', value | string | trim) or value | int < least or value | int > most %}
        {% do identity_resolution._bad_setting(setting, value, 'Give a whole number from ' ~ least ~ ' to ' ~ most ~ '.') %}
    {% endif %}
    {% do return(value | int) %}
{% endmacro %}


{% macro _name_pair(setting, value, example) %}
    {% set is_pair = value is sequence and value is not string and value is not mapping and value | length == 2 %}
    {% if not is_pair or value | select('string') | select | list | length != 2 or '(' in value | join %}
        {% do identity_resolution._bad_setting(setting, value, 'Give plain names, with no ref() or source(): ' ~ example ~ '.') %}
    {% endif %}
    {% do return(value) %}
{% endmacro %}


{#- [package, name]. With one argument, a package's ref() to the host's model raises a warning. -#}
{% macro _model_name(setting, value) %}
    {% set example = 'my_model or [my_package, my_model]' %}
    {% if value is string and value and '(' not in value %}
        {% do return([project_name, value]) %}
    {% endif %}
    {% do return(identity_resolution._name_pair(setting, value, example)) %}
{% endmacro %}
