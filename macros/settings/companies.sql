{#- A `company` setting as a list of {type, given, expression}. `given` is the type less any namespace. One column is the type `company`. -#}
{% macro _company_slots(setting, company, namespace_name) %}
    {% set slots = [] %}
    {% for name, expression in ({} if company is none else company if company is mapping else {'company': company}).items() %}
        {% if name is not string or not modules.re.fullmatch('[a-z][a-z0-9_]{0,39}', name) %}
            {% do identity_resolution._bad_setting(setting ~ '.' ~ name, expression, 'Name the type with up to 40 lower-case letters, digits and underscores.') %}
        {% elif name in ['website', 'url', 'domains', 'email_domain', 'company_domain'] %}
            {% do identity_resolution._bad_setting(setting ~ '.' ~ name, expression, 'Call that type domain, so that it is read as one.') %}
        {% endif %}
        {% do identity_resolution._check_expression(setting ~ ('.' ~ name if company is mapping else ''), expression) %}
        {% do slots.append({'type': namespace_name ~ '.' ~ name if namespace_name and name != 'domain' else name, 'given': name, 'expression': expression}) %}
    {% endfor %}
    {% do return(slots) %}
{% endmacro %}


{#-
    What the settings ask of companies. `company_types` are strongest first: those that the user wrote, in their order,
    then the presets', and the domain last. `company_bits` has the first type under each of its namespaces.
-#}
{% macro _company_settings(sources, given_sources, settings) %}
    {% do identity_resolution._check_choice('identity_companies', settings.companies | string | lower, ['true', 'false']) %}
    {% set slots = sources | map(attribute='company') | sum(start=[]) %}
    {% set used = slots | map(attribute='given') | list %}
    {% set written = [] %}
    {% for entry in given_sources if entry.get('company') %}
        {% do written.extend(entry.company if entry.company is mapping else ['company']) %}
    {% endfor %}
    {% set types = (written + identity_resolution._preset_company_types()) | select('in', used) | reject('eq', 'domain') | unique | list %}
    {% set bits = {} %}
    {% for name in slots | selectattr('given', 'in', types[:1]) | map(attribute='type') | unique | sort %}
        {% do bits.update({name: 2 ** loop.index0}) %}
    {% endfor %}

    {% set has_companies = slots | length > 0 or settings.companies | string | lower == 'true' %}
    {% if has_companies and 'company_id' in settings.traits %}
        {% do identity_resolution._bad_setting('identity_sources: traits', 'company_id', 'That name is in use in identity__persons. Rename the trait.') %}
    {% endif %}
    {% set on_events = settings.event_sources | selectattr('company') | list | length > 0 %}
    {% if on_events and 'company_id' in settings.event_columns and used | reject('eq', 'company') | list %}
        {% do identity_resolution._bad_setting(
            'identity_sources: columns', 'company_id', 'That name is in use in identity__events_stitched. Rename it: {my_name: company_id}.'
        ) %}
    {% endif %}
    {% do return({
        'has_companies': has_companies,
        'has_company_ids': slots | length > 0,
        'has_event_companies': on_events and 'company_id' not in settings.event_columns,
        'company_sources': sources | selectattr('company') | list,
        'given_company_types': used | unique | list,
        'company_types': types + ['domain'],
        'company_bits': bits,
    }) %}
{% endmacro %}
