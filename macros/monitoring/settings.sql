{#- _settings(), with the monitoring ones checked too, and as_of as a SQL date. Only monitoring nodes pay for this. -#}
{% macro _monitoring_settings() %}
    {% set settings = identity_resolution._settings() %}
    {% if 'monitoring' not in settings %}
        {% do settings.update({'monitoring': identity_resolution._with_monitoring(dict(settings))}) %}
    {% endif %}
    {% do return(settings.monitoring) %}
{% endmacro %}


{% macro _with_monitoring(settings) %}
    {% for name, least in [
        ('health_days', 0), ('history_weeks', 1), ('min_history_weeks', 1), ('min_sample', 1), ('outage_error_days', 0),
        ('in_use_days', 1), ('device_warn_accounts', 0), ('device_error_accounts', 0), ('value_warn_devices', 0),
        ('person_warn_aliases', 0), ('person_warn_monthly_aliases', 0),
    ] %}
        {% do settings.update({name: identity_resolution._whole_number('identity_' ~ name, settings[name], least)}) %}
    {% endfor %}
    {% for name in [
        'min_sigmas', 'weekly_warn_points', 'weekly_error_points', 'daily_warn_points', 'daily_warn_pct',
        'daily_warn_spreads', 'daily_error_points', 'backfill_pct', 'surplus_users_pct',
    ] %}
        {% do settings.update({name: identity_resolution._up_to_100('identity_' ~ name, settings[name])}) %}
    {% endfor %}
    {% for name in ['known_kiosks', 'known_values'] %}
        {% do settings.update({name: identity_resolution._value_list('identity_' ~ name, settings[name], settings.types, takes_patterns=false)}) %}
    {% endfor %}

    {% for lower, upper in [
        ('min_history_weeks', 'history_weeks'), ('weekly_warn_points', 'weekly_error_points'), ('daily_warn_points', 'daily_error_points'),
    ] if settings[lower] > settings[upper] %}
        {% do identity_resolution._bad_setting(
            'identity_' ~ lower, settings[lower], 'Lower it, or raise identity_' ~ upper ~ ', which is ' ~ settings[upper] ~ '.'
        ) %}
    {% endfor %}
    {% do settings.update({'checked_days': [7 * settings.history_weeks + 2, 21] | max}) %}
    {% if settings.health_days and settings.health_days < settings.checked_days %}
        {% do identity_resolution._bad_setting(
            'identity_health_days', settings.health_days, 'The checks need ' ~ settings.checked_days ~ ' days. Give at least that, or 0 for all.'
        ) %}
    {% endif %}
    {% if settings.elementary | string | lower not in ['true', 'false'] %}
        {% do identity_resolution._bad_setting('identity_elementary', settings.elementary, 'Use true or false.') %}
    {% endif %}
    {% do settings.update({'as_of': identity_resolution._date(identity_resolution._as_of(settings))}) %}
    {% do return(settings) %}
{% endmacro %}


{% macro _up_to_100(setting, value) %}
    {% if not modules.re.fullmatch('[0-9]{1,3}([.][0-9]+)?', value | string | trim) or value | float > 100 %}
        {% do identity_resolution._bad_setting(setting, value, 'Give a number from 0 to 100, with no % sign.') %}
    {% endif %}
    {% do return(value | int if value | int == value | float else value | float) %}
{% endmacro %}


{% macro _as_of(settings) %}
    {% if settings.as_of in [none, ''] %}
        {% do return(run_started_at.astimezone(modules.pytz.timezone(settings.timezone)).date()) %}
    {% endif %}
    {% set text = settings.as_of | string | trim %}
    {% set parts = modules.re.fullmatch('((?:19|2[01])[0-9]{2})[-/](0?[1-9]|1[0-2])[-/]([0-9]{1,2})', text) %}
    {#- Counting from the first of the month finds 30 February without raising Python's own error. -#}
    {% set day = modules.datetime.date(parts[1] | int, parts[2] | int, 1) + modules.datetime.timedelta(parts[3] | int - 1) if parts %}
    {% if not parts or day.month != parts[2] | int %}
        {% do identity_resolution._bad_setting('identity_as_of', text, 'Give a date with the year first and no time, such as 2025-06-30.') %}
    {% endif %}
    {% do return(day) %}
{% endmacro %}


{% macro _days_ago(days, settings) -%}
    {{ identity_resolution._add_days(settings.as_of, -days) }}
{%- endmacro %}
