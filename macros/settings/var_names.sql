{#-
    Fails on a setting that would be ignored: one that is misspelt, or put under a project's name. dbt cannot list
    the vars, so each likely slip is looked up.
-#}
{% macro _check_var_names() %}
    {% set meant = {} %}
    {% for name in identity_resolution._defaults() %}
        {% for slip in identity_resolution._slips(name) %}
            {% do meant.update({slip: 'identity_' ~ name}) %}
        {% endfor %}
    {% endfor %}
    {% for name in identity_resolution._defaults() %}
        {% do meant.update({'identity_' ~ name: 'identity_' ~ name}) %}
    {% endfor %}

    {% for slip, name in meant.items() if slip != name and var(slip, none) is not none %}
        {% do identity_resolution._fail(
            'there is no var ' ~ slip ~ '. Rename it to ' ~ name ~ ', or if it is your own, to something less like that.'
        ) %}
    {% endfor %}

    {% for scope in ['identity_resolution', project_name] if var(scope, none) is mapping %}
        {% for key in var(scope) %}
            {% set name = meant.get(key) or (meant.get('identity_' ~ key) if scope == 'identity_resolution') %}
            {% if name %}
                {% do identity_resolution._fail(
                    'the var ' ~ key ~ ' is under ' ~ scope ~ ':, where not every model can see it. Put '
                    ~ name ~ ' directly under vars: in dbt_project.yml.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{#- The var's name with a letter dropped, doubled or swapped with the next, a plural, or a wrong prefix. -#}
{% macro _slips(name) %}
    {% set full = 'identity_' ~ name %}
    {% set slips = [full ~ 's', full[:-1] ~ 'ies', full[:-3] ~ 'y', full | upper, full | replace('_', '-'), full | replace('zone', '_zone')] %}
    {% for prefix in ['identity_resolution_', 'identity__', 'identities_', 'identify_', 'indentity_'] %}
        {% do slips.append(prefix ~ name) %}
    {% endfor %}
    {#- Without these no error follows: nothing is built, or people who were erased or kept apart are not. -#}
    {% set is_vital = name in ['sources', 'overrides', 'blocked_values'] %}
    {% for at in range(0 if is_vital else 'identity_' | length, full | length) %}
        {% set before, letter, after = full[:at], full[at], full[at + 1:] %}
        {% do slips.extend([
            before ~ after,
            before ~ ('s' if letter == '_' else letter) ~ letter ~ after,
            before ~ after[:1] ~ letter ~ after[1:],
        ]) %}
        {% for other in ('abcdefghijklmnopqrstuvwxyz' if is_vital and '_' in before else '') %}
            {% do slips.extend([before ~ other ~ after, before ~ other ~ letter ~ after]) %}
        {% endfor %}
    {% endfor %}
    {% do return(slips) %}
{% endmacro %}
