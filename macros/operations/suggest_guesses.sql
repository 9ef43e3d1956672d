{#- What identity_suggest makes of one table: {lines, id_types} or {why_not}. The id types are those that a namespace keeps apart. -#}
{% macro _guessed_source(table, types) %}
    {% if table.is_ephemeral %}
        {% do return({'why_not': 'it is ephemeral, so its columns cannot be seen'}) %}
    {% elif identity_resolution._has_wildcard_tables() and table.identifier == 'events_*' %}
        {% do return({'lines': ['preset: ga4  # guess: from the name events_*'], 'id_types': ['user_id']}) %}
    {% endif %}
    {% set columns = identity_resolution._plain_columns(source(*table.pair) if table.is_source else ref(*table.pair)) %}
    {% if not columns %}
        {% do return({'why_not': 'no columns were found; build it first, or check its schema'}) %}
    {% endif %}

    {% set preset = identity_resolution._guessed_preset(table, columns.values() | map(attribute='name') | map('lower') | list) %}
    {% if preset %}
        {% do return(preset) %}
    {% endif %}

    {% set identifiers = identity_resolution._guessed_identifiers(table, columns, types) %}
    {% set time = identity_resolution._guessed_time(columns) %}
    {% set has_device = identifiers.kinds | select('eq', 'device') | list %}
    {% set looks_like_events = 'session_id' in columns or 'event_id' in columns
        or modules.re.search('(?i)event|visit|view|page|click|track|hit|activit', table.name) %}
    {% set is_events = time.is_set and identifiers.kinds and (has_device or 'session_id' in columns) and looks_like_events %}
    {% set doubtful = modules.re.findall('(?m)^  # \\w+: (.+?)  #', identifiers.lines | join('\n')) %}
    {% set unless = '. List it if these name the same customer: ' ~ doubtful | join(', ') if doubtful else '' %}
    {% if not identifiers.kinds %}
        {% do return({'why_not': 'no column is surely an identifier' ~ unless}) %}
    {% elif identifiers.kinds | length == 1 and not is_events %}
        {% do return({'why_not': 'one identifier links nothing; stitch() can add merged_id to its rows' ~ unless}) %}
    {% endif %}

    {% set lines = ['identifiers:'] + identifiers.lines + time.lines %}
    {% if is_events %}
        {% do lines.append('events: true  # guess: its rows look like visits') %}
        {% for key, names, form in [
            ('event_id', ['event_id', 'message_id', 'id'], '%s'),
            ('session_id', ['session_id', 'session'], '%s'),
            ('columns', ['url', 'page_url'], '[{url: %s}]'),
        ] %}
            {% for name in (names | select('in', columns) | list)[:1] %}
                {% do lines.append(key ~ ': ' ~ form | format(columns[name].written) ~ '  # guess: from its name') %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {% for name in (['loaded_at', 'inserted_at', 'ingested_at', 'synced_at'] | select('in', columns) | list)[:1] if columns[name].kind == 'time' %}
        {% do lines.append('# loaded_at: ' ~ columns[name].written ~ '  # for faster runs, if rows are never edited or deleted') %}
    {% endfor %}
    {% do return({'lines': lines, 'id_types': identifiers.id_types}) %}
{% endmacro %}


{#- A table's columns by their names in snake_case: {name, written, kind}. The kind is text, number, time or other. -#}
{% macro _plain_columns(relation) %}
    {% set kinds = {
        'text': '(character varying|character|n?varchar|char|text|citext|string|uuid)',
        'number': '(u?(tiny|small|big|huge)?int(eger|64)?|long|(big)?numeric|number|decimal|double( precision)?|float(64)?|real)',
        'time': '(timestamp[a-z_ ]*|datetime|date)',
    } %}
    {% set columns = {} %}
    {% for column in identity_resolution._table_columns(relation).values() if modules.re.fullmatch('(?a)[\\w -]+', column.name) %}
        {% set words = modules.re.findall('[a-z0-9]+', modules.re.sub('([a-z])([A-Z])', '\\1_\\2', column.name) | lower) %}
        {% set found = [] %}
        {% for kind, pattern in kinds.items() if modules.re.fullmatch('(?i)' ~ pattern ~ '([(][0-9, ]*[)])?', column.dtype) %}
            {% do found.append(kind) %}
        {% endfor %}
        {% do columns.setdefault(modules.re.sub('^(user|anonymous|session|event|device|visitor)id$', '\\1_id', words | join('_')), {
            'name': column.name,
            'written': identity_resolution._yaml_text(column.name),
            'kind': 'other' if column.mode == 'REPEATED' else found | first | default('other'),
        }) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{#- {lines, id_types} for a table that has a preset's columns, {why_not} for the other tables of its maker, or none. -#}
{% macro _guessed_preset(table, names) %}
    {#- Each preset, its type of id, the columns that mark it, and a word that the table's title must have. -#}
    {% for preset, id_type, needed, word in [
        ('snowplow', 'user_id', ['event_id', 'user_id', 'domain_userid', 'derived_tstamp'], ''),
        ('activity_stream', 'customer_id', ['activity_id', 'ts', 'customer', 'activity'], ''),
        ('hubspot', 'hubspot_contact_id', ['id', 'property_email'], 'contact'),
        ('stripe', 'stripe_customer_id', ['id', 'email', 'livemode', 'delinquent'], ''),
        ('shopify_customers', 'shopify_customer_id', ['id', 'email', 'verified_email', 'tax_exempt'], ''),
        ('shopify_orders', 'shopify_customer_id', ['id', 'email', 'customer_id', 'created_at', 'processed_at', 'taxes_included'], ''),
        ('klaviyo', 'klaviyo_person_id', ['id', 'email', 'phone_number', 'address_1', 'organization', 'created'], 'person'),
        ('salesforce_leads', 'salesforce_contact_id', ['id', 'email', 'is_converted', 'converted_contact_id'], ''),
        ('salesforce_contacts', 'salesforce_contact_id', ['id', 'email', 'account_id', 'master_record_id', 'reports_to_id'], ''),
        ('zendesk', 'zendesk_user_id', ['id', 'email', 'role', 'ticket_restriction'], ''),
    ] if not needed | reject('in', names) | list and word in table.title | lower %}
        {% do return({'lines': ['preset: ' ~ preset ~ '  # guess: from the columns ' ~ needed | join(', ')], 'id_types': [id_type]}) %}
    {% endfor %}

    {% if 'user_pseudo_id' in names and 'event_params' in names and identity_resolution._has_wildcard_tables() %}
        {% do return({'lines': ['preset: ga4  # guess: from the columns user_pseudo_id, event_params'], 'id_types': ['user_id']}) %}
    {% elif 'received_at' in names and ('uuid_ts' in names or 'original_timestamp' in names) %}
        {% set maker = 'rudderstack' if 'context_request_ip' in names or 'rudder' in table.title | lower else 'segment' %}
        {% set kind = identity_resolution._segment_table_in(table.name) %}
        {% set is_one_event = 'event' in names and kind != 'tracks' %}
        {% if not kind or is_one_event or 'timestamp' not in names or 'id' not in names or not ('user_id' in names or 'anonymous_id' in names) %}
            {% do return({'why_not': "it looks like one of " ~ maker ~ "'s, whose rows are also in tracks or identifies, or name no person"}) %}
        {% endif %}
        {% do return({'lines': ['preset: ' ~ maker ~ '_' ~ kind ~ '  # guess: from its name and its timestamp columns'], 'id_types': ['user_id']}) %}
    {% elif table.is_source and identity_resolution._vendor_in(table.pair[0]) and '_fivetran_synced' in names %}
        {% do return({'why_not': "its ids are likely the vendor's or your staff's, not your customers'"}) %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{#- One column for each type at most, since a second would merge people. Doubtful columns are commented out. -#}
{% macro _guessed_identifiers(table, columns, types) %}
    {% set synonyms = {
        'email': ['email_address', 'e_mail', 'e_mail_address', 'user_email', 'customer_email', 'primary_email'],
        'anonymous_id': ['anon_id', 'visitor_id'],
    } %}
    {% set owner = modules.re.search('(?i)(^|_)(user|customer|contact)s?$', table.name) %}
    {% set used = [] %}
    {% set lines = [] %}
    {% set kinds = [] %}
    {% set id_types = [] %}
    {% for type in types.values() if type.name != 'phone' %}
        {% set own_id = ['id'] if owner and type.name == owner.group(2) | lower ~ '_id' else [] %}
        {% for name in [type.name | lower] + synonyms.get(type.name, []) + own_id
            if name in columns and columns[name].kind in (['text'] if type.normalize == 'email' else ['text', 'number']) %}
            {% set doubt = identity_resolution._doubt(table, columns, type, name) %}
            {% do used.append(name) if loop.first %}
            {% if loop.first and doubt %}
                {% do lines.append('  # ' ~ type.name ~ ': ' ~ columns[name].written ~ '  # ' ~ doubt) %}
            {% elif loop.first %}
                {% set reason = "from the table's name" if name == 'id' else 'from its name' %}
                {% set caution = "; right only if it is the same numbering as other sources' " ~ type.name
                    if name == 'id' or type.name in ['customer_id', 'contact_id'] %}
                {% do lines.append('  ' ~ type.name ~ ': ' ~ columns[name].written ~ '  # guess: ' ~ reason ~ caution) %}
                {% do kinds.append(type.kind) %}
                {% do id_types.append(type.name) if type.kind != 'device' and type.normalize not in ['email', 'phone'] %}
            {% endif %}
        {% endfor %}
    {% endfor %}

    {% for name, column in columns.items() if name not in used and column.kind in ['text', 'number'] %}
        {% for type, pattern, doubt in [
            ('user_id', '.+_user_id|user|uid|account_id|member_(id|no|number)', "only if it is this same person's own account"),
            ('email', '.+_email(_address)?', "only if it is this same person's; give a list for two"),
            ('phone', '(.+_)?(phone|mobile)(_number)?', 'only if people do not share numbers'),
            ('anonymous_id', 'client_id|browser_id|install_id', 'only if it names a browser or device'),
        ] if modules.re.fullmatch(pattern, name) %}
            {% do lines.append('  # ' ~ type ~ ': ' ~ column.written ~ '  # ' ~ doubt) %}
        {% endfor %}
    {% endfor %}
    {% do return({'lines': lines, 'kinds': kinds, 'id_types': id_types}) %}
{% endmacro %}


{#- Why a column with the type's own name may yet be someone else's, or none. -#}
{% macro _doubt(table, columns, type, name) %}
    {% set vendor = identity_resolution._vendor_in(([table.title] + table.origins) | join(' ')) %}
    {% if type.name == 'user_id' and vendor %}
        {% do return("only if it is the customer's login: in " ~ vendor ~ ' a user is often one of your staff') %}
    {% elif name == 'user_id' and ['customer_id', 'contact_id', 'lead_id'] | select('in', columns) | list %}
        {% do return("only if it is the customer's login, and not the member of staff who served them") %}
    {% elif type.normalize == 'email' and modules.re.search('(?i)invit|referral|gift|recipient', table.name) %}
        {% do return("only if it is this same person's, and not that of someone they sent to") %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{#- Text and numbers can hold a time in any spelling, so such a column is only offered. -#}
{% macro _guessed_time(columns) %}
    {% set names = [
        'event_time', 'event_timestamp', 'timestamp', 'ts', 'occurred_at', 'event_at', 'time', 'created_at', 'created',
    ] | select('in', columns) | list %}
    {% for name in columns if modules.re.search('_(at|time|ts|timestamp|date|on)$', name)
        and not modules.re.search('load|sync|insert|ingest|updat|modif|delet|expir|birth|cancel|last|end', name) %}
        {% do names.append(name) %}
    {% endfor %}
    {% for name in names if columns[name].kind == 'time' %}
        {% do return({'is_set': true, 'lines': ['timestamp: ' ~ columns[name].written ~ '  # guess: from its name and type']}) %}
    {% endfor %}
    {% for name in names if columns[name].kind != 'other' %}
        {% do return({'lines': [
            '# timestamp: ' ~ columns[name].written ~ '  # if it is year-first text; else give an expression. events: true needs it',
        ]}) %}
    {% endfor %}
    {% do return({'lines': []}) %}
{% endmacro %}
