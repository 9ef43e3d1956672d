{#- The columns of int_identity__details for an opened source's `consent`. A choice is true for in, false for out, or null. -#}
{% macro _consent_fields(source) %}
    {% set fields = {} %}
    {% for channel in identity_resolution._channels() %}
        {% set keys = source.consent.get(channel, {}) %}
        {% set setting = source.label ~ ': consent.' ~ channel ~ '.' %}
        {% set choice %}
            case
                {%- for key, answer in [('opted_out', 'false'), ('opted_in', 'true')] %}
                when {{ identity_resolution._field(setting ~ key, keys[key], source.table_columns).sql if key in keys else 'false' }} then {{ answer }}
                {%- endfor %}
            end
        {%- endset %}
        {% set time = identity_resolution._known_time(identity_resolution._time_field(setting ~ 'timestamp', keys.timestamp, source.table_columns).utc)
            if 'timestamp' in keys else identity_resolution._timestamp(none) %}
        {% do fields.update({channel ~ '_choice': {'sql': choice, 'column': none}, channel ~ '_chosen_at': {'sql': time, 'column': none}}) %}
    {% endfor %}
    {% do return(fields) %}
{% endmacro %}
