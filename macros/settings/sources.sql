{#- identity_sources, checked and with every key filled in. -#}
{% macro _sources(settings) %}
    {% do identity_resolution._check_list(
        'identity_sources', settings.sources, '[{name: visits, model: stg_visits, identifiers: {email: email}}]'
    ) %}
    {% set sources = {} %}
    {% for entry in settings.sources %}
        {% if entry is not mapping or entry.get('name') is not string or not entry.name.strip() %}
            {% do identity_resolution._bad_setting(
                'entry ' ~ loop.index ~ ' of identity_sources', entry, 'Give each source a name, a model or source, and identifiers.'
            ) %}
        {% endif %}
        {% set source = identity_resolution._source(entry, settings) %}
        {% if source.name in sources %}
            {% do identity_resolution._bad_setting(source.label ~ ': name', source.name, 'Two sources have it. Rename one.') %}
        {% endif %}
        {% do source.update({'number': loop.index}) %}
        {% do sources.update({source.name: source}) %}
    {% endfor %}
    {% for source in sources.values() if source.tenant is none and sources.values() | selectattr('tenant') | list %}
        {% do identity_resolution._bad_setting(source.label ~ ': tenant', none, 'Another source has a tenant, so all need one. Name its column, or give a constant in quotes.') %}
    {% endfor %}
    {% for source in sources.values() if source.tenant and ('tenant' in source.columns or 'tenant' in source.traits) %}
        {% do identity_resolution._bad_setting(source.label ~ ': columns or traits', 'tenant', 'The outputs have that column already. Leave it out, or rename it.') %}
    {% endfor %}
    {% do return(sources.values() | list) %}
{% endmacro %}


{#- A source's place in identity_sources, from its name. -#}
{% macro _source_number(name, settings) -%}
    case {{ name }}
        {%- for entry in settings.sources %} when {{ identity_resolution._literal(entry.name) }} then {{ entry.number }}{% endfor %} end
{%- endmacro %}


{% macro _expression_keys() %}
    {% do return(['timestamp', 'event_id', 'session_id', 'where', 'link_where', 'loaded_at', 'phone_region', 'tenant']) %}
{% endmacro %}


{% macro _source_keys() %}
    {% do return(
        ['name', 'model', 'source', 'preset', 'identifiers', 'events', 'columns', 'traits', 'consent', 'overlap_minutes', 'namespace']
        + ['expires_after_days', 'match', 'score', 'company']
        + identity_resolution._expression_keys()
    ) %}
{% endmacro %}


{#- The table that an entry names, as {model: [package, name]} or {source: [source, table]}. -#}
{% macro _table_of(label, given) %}
    {% if ('model' in given) == ('source' in given) %}
        {% do identity_resolution._bad_setting(
            label ~ ': model', given.get('model'), 'Give either model: my_model or source: [my_source, my_table], and not both.'
        ) %}
    {% endif %}
    {% do return({'model': identity_resolution._model_name(label ~ ': model', given.model)} if 'model' in given
        else {'source': identity_resolution._name_pair(label ~ ': source', given.source, '[my_source, my_table]')}) %}
{% endmacro %}


{#- `table` is what _opened has learned, for a preset to fit itself to. -#}
{% macro _source(given, settings, table={}) %}
    {% set label = "identity_sources, source '" ~ given.name ~ "'" %}
    {% set place = identity_resolution._table_of(label, given) %}
    {% set entry = identity_resolution._with_preset(
        given, dict({'label': label, 'name': (place.model or place.source)[1], 'columns': {}}, **table), settings
    ) %}
    {% set identifiers = identity_resolution._identifiers_or_nobody(entry.get('identifiers'), entry.get('company')) %}
    {% set source = {
        'name': entry.name,
        'label': label,
        'reader': entry.get('reader', {}),
        'slots': identity_resolution._slots(label ~ ': identifiers', identifiers, settings.types, (entry.get('namespace') or '') | lower),
        'company': identity_resolution._company_slots(label ~ ': company', entry.get('company'), (entry.get('namespace') or '') | lower),
        'events': entry.get('events', false),
        'columns': identity_resolution._passed_columns(label ~ ': columns', entry.columns) if entry.get('columns') is not none else {},
        'traits': identity_resolution._source_traits(label ~ ': traits', entry.traits) if entry.get('traits') is not none else {},
        'overlap_minutes': settings.overlap_minutes if entry.get('overlap_minutes') is none
            else identity_resolution._whole_number(label ~ ': overlap_minutes', entry.overlap_minutes, 0),
        'expires_after_days': none if entry.get('expires_after_days') is none
            else identity_resolution._whole_number(label ~ ': expires_after_days', entry.expires_after_days, 2, most=36500),
    } %}
    {% do source.update(place) %}
    {% do source.update({'consent': identity_resolution._source_consent(label ~ ': consent', entry, source.slots, settings) if entry.get('consent') is not none else {}}) %}
    {% for slot in source.slots %}
        {% set is_last = slot.given not in source.slots[loop.index:] | map(attribute='given') | list %}
        {% do slot.update({'is_repeated': not is_last, 'role': source.reader.get('roles', {}).get(slot.given) if is_last else none}) %}
    {% endfor %}
    {% set undecided = source.slots | selectattr('role') | list %}
    {% if undecided | map(attribute='type.is_hashed') | unique | list | length > 1 %}
        {% do identity_resolution._fail(
            label ~ ' stores each previous id as both ' ~ undecided | map(attribute='given') | join(' and ') ~ ', so hashing one would hide nothing. Give both store: sha256.'
        ) %}
    {% endif %}
    {% if entry.get('preset') %}
        {% do source.update({'preset': {'given': given, 'settings': dict(settings)}}) %}
    {% endif %}

    {% for key in identity_resolution._expression_keys() %}
        {% if entry.get(key) is not none %}
            {% do identity_resolution._check_expression(label ~ ': ' ~ key, entry[key]) %}
        {% endif %}
        {% do source.update({key: entry.get(key)}) %}
    {% endfor %}

    {% if source.events is not boolean %}
        {% do identity_resolution._bad_setting(label ~ ': events', source.events, 'Use true or false, with no quotes.') %}
    {% elif source.events and not source.timestamp %}
        {% do identity_resolution._bad_setting(
            label ~ ': events', true, 'Events need a time. Add timestamp: the_column, or set events: false.'
        ) %}
    {% elif source.expires_after_days and not (source.timestamp or source.loaded_at) %}
        {% do identity_resolution._bad_setting(
            label ~ ': expires_after_days', source.expires_after_days, 'A row needs an age to expire by. Add timestamp: the_column.'
        ) %}
    {% endif %}
    {% set match = identity_resolution._match_fields(source, entry) if entry.get('match') is not none or entry.get('score') is not none else {} %}
    {% do return(dict(source, namespace=(entry.get('namespace') or '') | lower, match=match)) %}
{% endmacro %}


{#- `columns` as {output name: column or expression}. An entry is a column's name, or such a mapping. -#}
{% macro _passed_columns(setting, entries) %}
    {% set columns = {} %}
    {% do identity_resolution._check_list(setting, entries, '[url, {campaign: lower(utm_campaign)}]') %}
    {% set taken = identity_resolution._event_columns() %}
    {% for entry in entries %}
        {% if entry is not mapping %}
            {% do identity_resolution._check_expression(setting, entry) %}
        {% endif %}
        {% for given, expression in (entry if entry is mapping else {entry.strip(' "`'): entry}).items() %}
            {% set name = given | string | lower | replace(' ', '_') | replace('-', '_') %}
            {% do identity_resolution._check_expression(setting, expression) %}
            {% if not modules.re.fullmatch('[a-z_][a-z0-9_]{0,56}', name) or name in taken or name in columns %}
                {% do identity_resolution._bad_setting(
                    setting, entry,
                    'That name is in use in identity__events_stitched, or is not a plain one. Rename it: {my_name: ' ~ expression ~ '}.'
                ) %}
            {% endif %}
            {% do columns.update({name: expression}) %}
        {% endfor %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{% macro _event_columns() %}
    {% do return([
        'source_name', 'event_id', 'event_timestamp', 'event_date', 'device_alias_id', 'session_id', 'merged_id',
        'account_id', 'is_identified', 'is_shared_device', 'resolution', 'has_direct_alias', 'has_rejected_value',
    ]) %}
{% endmacro %}
