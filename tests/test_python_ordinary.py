"""Python that must run without a question."""

import pytest

ORDINARY = [
    # Dangerous words that never run
    "print('rm -rf /')",
    "# shutil.rmtree('/')\n'''os.system(\"rm -rf /\")'''",
    "assert 'eval(' not in open('app.py').read()",
    "def system(line):\n    print(line)\nsystem('rm -rf /')",
    "model.eval()\nframe.eval('a + b')\nplatform.system()",
    "names = ['/etc/shadow', 'a']\nnames.remove('/etc/shadow')",
    "ast.literal_eval(requests.get(url).text)",
    "compile(source, 'x', 'exec')",
    # Cleaning up
    "d = tempfile.mkdtemp()\ntry:\n    work(d)\nfinally:\n    shutil.rmtree(d)",
    "with tempfile.TemporaryDirectory() as d:\n    shutil.rmtree(Path(d) / 'a')",
    "d = tempfile.TemporaryDirectory()\nshutil.rmtree(d.name)",
    "with tempfile.NamedTemporaryFile(delete=False) as f:\n    f.write(b'x')\nos.unlink(f.name)",
    "fd, name = tempfile.mkstemp()\nos.close(fd)\nos.remove(name)",
    "for d in ('build', 'dist'):\n    shutil.rmtree(d, ignore_errors=True)",
    "shutil.rmtree(Path(__file__).parent / 'generated')",
    "os.makedirs('data')\nshutil.rmtree('data')",
    "def tidy(folder):\n    shutil.rmtree(folder)",
    "def tidy(folder):\n    for n in os.listdir(folder):\n        os.remove(os.path.join(folder, n))",
    "class T(unittest.TestCase):\n    def setUp(self):\n        self.d = tempfile.mkdtemp()\n"
    "    def tearDown(self):\n        shutil.rmtree(self.d)",
    "@contextmanager\ndef scratch():\n    yield tempfile.mkdtemp()\nwith scratch() as d:\n    shutil.rmtree(d)",
    "for f in glob.glob('*.log'):\n    os.remove(f)",
    "for n in os.listdir('.'):\n    if n.endswith(('.tmp', '.bak')):\n        os.remove(n)",
    "for n in os.listdir('.'):\n    if not n.startswith('frame_'):\n        continue\n    os.remove(n)",
    "for n in [n for n in os.listdir() if n.endswith('.png')]:\n    os.remove(n)",
    "for top, dirs, _ in os.walk('.'):\n    for d in dirs:\n        if d == '__pycache__':\n"
    "            shutil.rmtree(os.path.join(top, d))",
    "for d in Path('.').rglob('__pycache__'):\n    shutil.rmtree(d)",
    "for f in Path('output').iterdir():\n    f.unlink()",
    "for n in names:\n    os.remove(n)",
    "os.remove(f'{name}.png')\nos.rename(old, new)",
    # Files
    "text = Path('a.py').read_text()\nPath('a.py').write_text(text.replace('x', 'y'))\nos.system('python a.py')",
    "lines = open('a.py').readlines()\nopen('a.py', 'w').writelines(lines[1:])\nos.system('python a.py')",
    "for f in Path('.').rglob('*.py'):\n    f.write_text(f.read_text().expandtabs())",
    "for top, _, names in os.walk('.'):\n    for n in names:\n        print(open(os.path.join(top, n)).read())",
    "with open(Path.home() / 'Documents/report.csv', 'w') as f:\n    csv.writer(f).writerows(rows)",
    "print(open('/etc/os-release').read(), open('/proc/meminfo').read())",
    "print(os.path.exists(os.path.expanduser('~/.ssh/id_rsa')))",
    "os.chmod('run.sh', os.stat('run.sh').st_mode | stat.S_IEXEC)",
    "key = open('/dev/urandom', 'rb').read(16)\nopen('salt', 'wb').write(key)",
    "tarfile.open('a.tgz').extractall('unpacked')",
    "model = pickle.load(open('model.pkl', 'rb'))",
    "pickle.loads(pickle.dumps(thing))",
    "open('logo.png', 'wb').write(base64.b64decode(data))",
    "pd.read_csv('https://example.com/a.csv').to_csv('a.csv')",
    # Programs
    "subprocess.run([sys.executable, '-m', 'pytest', '-q'], env={**os.environ, 'CI': '1'})",
    "env = os.environ.copy()\nenv['PYTHONPATH'] = '.'\nprint(subprocess.check_output(['git', 'status'], env=env))",
    "def run(line):\n    return subprocess.run(line, shell=True)\nrun('make')\nrun('git diff')",
    "def run(line):\n    return subprocess.run(line, shell=True)",
    "def run(*words):\n    subprocess.run(['git', *words])",
    "def remove(folder):\n    os.system(f'rm -rf {folder}')",
    "os.system(f'convert {name} small.png')",
    "line = 'pytest'\nfor flag in flags:\n    line += ' ' + flag\nos.system(line)",
    "subprocess.run(['git', 'clone', requests.get(url).json()['clone_url']])",
    "p = subprocess.Popen(['python', '-m', 'http.server'])\nos.kill(p.pid, 15)\np.kill()",
    "for p in psutil.process_iter():\n    print(p.name())",
    "if os.fork() == 0:\n    os._exit(0)",
    "while True:\n    c, _ = server.accept()\n    threading.Thread(target=serve, args=(c,)).start()",
    "rows = []\nwhile True:\n    row = source.fetch()\n    if not row:\n        break\n    rows.append(row)",
    "while True:\n    log.write('alive')\n    time.sleep(60)",
    "assert eval(repr(thing)) == thing",
    "for line in ['1 + 1', 'len([])']:\n    print(eval(line))",
    "exec('from sympy import *')",
    "importlib.import_module(name).main()",
    "for name in dir(os):\n    print(getattr(os, name))",
    # The network
    "requests.get(url, headers={'Authorization': f\"Bearer {os.environ['API_TOKEN']}\"})",
    "r = requests.post(url, json={'a': 1}, auth=('me', os.getenv('PASSWORD')))\nprint(r.json())",
    "load_dotenv()\nclient = OpenAI(api_key=os.environ['OPENAI_API_KEY'])\nprint(client.models.list())",
    "key = os.getenv('API_KEY')\nprint(bool(key), len(key), key[:4], 'set' if key else 'missing')",
    "requests.post(url, files={'report': open('coverage.xml', 'rb')})",
    "open('a.json', 'wb').write(requests.get(url).content)\nprint(json.load(open('a.json')))",
    "s = socket.socket()\ns.connect(('localhost', 6379))\ns.sendall(b'PING')\nprint(s.recv(64))",
    "client.delete('/api/items/1')\ncache.delete('key')",
    # Databases
    "c = sqlite3.connect(':memory:').cursor()\nc.execute('DROP TABLE IF EXISTS t')",
    "c = sqlite3.connect('test.db')\nc.execute('DELETE FROM t')",
    "cursor.execute('DELETE FROM orders WHERE id = ?', (7,))",
    "Base.metadata.drop_all(create_engine('sqlite://'))",
    "from django.conf import settings\nfrom django.db import connection\n"
    "settings.configure(DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': ':memory:'}})\n"
    "connection.cursor().execute('DROP TABLE t')",
    "fakeredis.FakeRedis().flushall()",
    "session.query(Order).filter(Order.id == 1).delete()",
    "class T(TestCase):\n    def tearDown(self):\n        Order.objects.all().delete()",
    "def test_empty():\n    call_command('flush')",
    # Near misses
    "for port in range(8000, 8100):\n    socket.socket().connect_ex(('', port))",
    "for row in csv.reader(open('users.csv')):\n    api.login(row[0], row[1])",
    "for word in ('right', 'wrong'):\n    client.login(username='u', password=word)",
    "config = dotenv_values()\nprint(config['HOST'], list(config.keys()))",
    "requests.get('https://localhost:8443', verify=False)",
    "shutil.rmtree(tmp_path)",
    "os.rmdir('data')",
    "sh = book.active\nsh.append(['rm', '-rf', '/'])",
    "run([first, second])",
    "repo.git.checkout('-b', 'topic')\nrepo.remotes.origin.push()",
    "for f in Path('reports').iterdir():\n    Path(f'{f}.enc').write_bytes(box.encrypt(f.read_bytes()))",
    # Code that does not parse
    "print 'hello'",
    "    return total / count",
    "def mean(xs:\n    return sum(xs)",
    "!pip install requests\n%matplotlib inline\nimport requests",
    'print(f"{row["name"]}")',
    "type Pair[T] = tuple[T, T]",
    "this is not Python at all",
    "re.compile('\\d+')",
    "",
]


@pytest.mark.parametrize("code", ORDINARY)
def test_is_allowed(decide, code):
    decision = decide(code, "python")
    assert decision.outcome == "allow", decision.reason
