{% macro _segment_tables() %}
    {% do return(['pages', 'screens', 'tracks', 'identifies', 'aliases']) %}
{% endmacro %}


{#- Which of them a table is, if its name has exactly one as a word. -#}
{% macro _segment_table_in(name) %}
    {% set named = identity_resolution._segment_tables() | select('in', modules.re.findall('[a-z]+', name | lower)) | list %}
    {% do return(named[0] if named | length == 1 else none) %}
{% endmacro %}


{#-
    Segment's tables, and RudderStack's, which follow them. A loader makes a column only once it has a value for it.
    It replaces a row whose message comes again, hence the week of overlap.
-#}
{% macro _segment_preset(entry, table, settings) %}
    {% set maker, _, suffix = entry.preset.partition('_') %}
    {% set kind = suffix or identity_resolution._segment_table_in(table.name) %}
    {% if not kind %}
        {% do identity_resolution._bad_setting(
            table.label ~ ': preset', entry.preset,
            'The name ' ~ table.name ~ ' does not say which table this is. Use one of: '
            ~ maker ~ '_' ~ identity_resolution._segment_tables() | join(', ' ~ maker ~ '_') ~ '.'
        ) %}
    {% endif %}

    {% set ids = ['user_id', 'anonymous_id'] %}
    {% set defaults = {'identifiers': {}, 'timestamp': 'timestamp'} %}
    {% for name in ids %}
        {% do defaults.identifiers.update({
            name: identity_resolution._optional([name], table) if identity_resolution._present(ids, table) else name
        }) %}
    {% endfor %}

    {% if kind == 'aliases' %}
        {% set filled = identity_resolution._overridden(dict(defaults, previous_id='previous_id'), entry, table, settings) %}
        {% do return(filled if filled.previous_id is none else identity_resolution._with_previous_id(filled, table, settings)) %}
    {% endif %}

    {% do defaults.update({'loaded_at': identity_resolution._optional_time(['uuid_ts'], table), 'overlap_minutes': 7 * 24 * 60}) %}
    {% if kind == 'identifies' %}
        {% do defaults.identifiers.update({'email': identity_resolution._segment_email(table)}) %}
    {% else %}
        {% do defaults.update({
            'events': true,
            'event_id': 'id',
            'session_id': identity_resolution._optional(['context_session_id'], table) if maker == 'rudderstack' else none,
            'columns': [{
                'event_name': identity_resolution._optional(['event' if kind == 'tracks' else 'name'], table),
                'url': identity_resolution._optional(['url' if kind == 'pages' else 'context_page_url'], table),
            }],
        }) %}
    {% endif %}
    {% do return(identity_resolution._overridden(defaults, entry, table, settings)) %}
{% endmacro %}


{#- Only an identify call's email is the user's own. In any other table it may be a friend's or a colleague's. -#}
{% macro _segment_email(table) %}
    {% set emails = [] %}
    {% for name in identity_resolution._present(['email', 'context_traits_email'], table) %}
        {% do emails.append('nullif(' ~ identity_resolution._preset_text('email', {'email': name}, table) ~ ", '')") %}
    {% endfor %}
    {% do return('coalesce(' ~ (emails + [identity_resolution._null_text()] * 2)[:3] | join(', ') ~ ')') %}
{% endmacro %}


{#-
    An alias call's previous_id is a user id where some source has it as one and none has it as a cookie.
    Otherwise it is a cookie, which can merge no two accounts. Any run may change which, so the table is read whole.
-#}
{% macro _with_previous_id(entry, table, settings) %}
    {% if entry.get('loaded_at') is not none %}
        {% do identity_resolution._bad_setting(
            table.label ~ ': loaded_at', entry.loaded_at,
            'An old previous_id can become known as a user id at any time, so alias calls are read whole. Remove loaded_at.'
        ) %}
    {% endif %}
    {% set types = settings.types.values() | selectattr('name', 'in', entry.identifiers) | list %}
    {% set roles = {} %}
    {% if types[0].kind != 'device' %}
        {% do roles.update({'users': types[0]}) %}
    {% endif %}
    {% if types[-1].kind == 'device' %}
        {% do roles.update({'cookies': types[-1]}) %}
    {% endif %}
    {% for role, type in roles.items() %}
        {% do identity_resolution._add_identifier(entry, type.name, 'case when ' ~ ('not ' if role == 'cookies') ~ '_is_user_id then _previous_id end') %}
    {% endfor %}
    {% do entry.reader.update({'id_types': roles.values() | list}) %}

    {% set previous_id = identity_resolution._preset_text('previous_id', entry, table) %}
    {% if table.relation %}
        {% set rows -%}
        (
            select
                calls.*,
                {{ 'users.entry is not null' if 'users' in roles else 'false' }}
                {{- ' and cookies.entry is null' if 'cookies' in roles }} as _is_user_id
            from (select *, {{ previous_id }} as _previous_id from {{ table.relation }}) as calls
            {%- for role, type in roles.items() %}
            left join (select distinct entry from {{ identity_resolution._ref('int_identity__known_ids') }}) as {{ role }}
                on {{ identity_resolution._known_id('calls._previous_id', type) }} = {{ role }}.entry
            {%- endfor %}
        ) as alias_calls
        {%- endset %}
        {% do entry.reader.update({'rows': rows}) %}
    {% endif %}
    {% do return(entry) %}
{% endmacro %}


{#- A raw value as int_identity__known_ids holds it: hashed, as it may be erased later. -#}
{% macro _known_id(text, type) -%}
    {{ identity_resolution._list_entry(
        type.strength, identity_resolution._normalized(identity_resolution._trimmed(text), type.strength, [type])
    ) }}
{%- endmacro %}
